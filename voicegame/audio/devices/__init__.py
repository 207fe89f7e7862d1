"""Finds sound devices, and holds each stream in a process of its own."""
