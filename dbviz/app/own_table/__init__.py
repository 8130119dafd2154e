"""A visitor's own table: the dialog, the choices made in it, and what is remembered once it is gone."""
