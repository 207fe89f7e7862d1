"""The two ways a command fails. Each message names the cause and the cure."""


class Trouble(Exception):
    """Something we need is missing or broken. Exit status 1."""


class BadInput(Trouble):
    """An option or a file is wrong. Exit status 2."""
