"""Calls the supervisor's API."""
