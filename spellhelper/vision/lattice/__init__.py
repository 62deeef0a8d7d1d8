"""Finds the lattices that letters stand on."""
