"""The few helpers that several wings share."""
