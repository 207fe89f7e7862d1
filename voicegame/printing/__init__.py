"""A pack as a PDF, to print and cut out."""

from .pages import PAPERS, print_pack

__all__ = ["PAPERS", "print_pack"]
