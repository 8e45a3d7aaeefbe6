"""What marking sets up in the kernel, before it runs a student's cells."""

from lessons.running.guard import Guard
from lessons.running.surroundings import running_shell

GUARDED = "%%guarded\n"  # put at the head of each cell that a student wrote
SECONDS, MEGABYTES = 10, 500


def begin(student_id: str) -> None:
    shell = running_shell()

    def guarded(line: str, cell: str) -> None:
        """nbgrader's interrupt does not get past a bare `except:`, or stop `exit()`. This does."""
        if failure := Guard(None, SECONDS, MEGABYTES).run(lambda: shell.run_cell(cell)):
            print(failure)

    shell.register_magic_function(guarded, "cell")
    # Whatever id the student typed, each cell sees the one that the work was handed in under.
    shell.events.register("pre_run_cell", lambda _: shell.user_ns.update(STUDENT_ID=student_id))
