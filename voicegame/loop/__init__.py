"""Wires the host to the world. One thread owns the host; the devices only post to it."""
