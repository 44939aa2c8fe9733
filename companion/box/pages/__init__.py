"""The box's pages. Each is a function of the desk that returns a scene."""
