"""Samples, the dating description and the message catalogues."""
