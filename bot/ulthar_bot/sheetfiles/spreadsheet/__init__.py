"""Spreadsheets saved as CSV or TSV."""

from ulthar_bot.sheetfiles.spreadsheet.layouts import read

__all__ = ["read"]
