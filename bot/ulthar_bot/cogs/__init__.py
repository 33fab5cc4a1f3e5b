"""The slash commands. Each module is a discord.py extension, whose options and wording come from `app`."""

import pkgutil

EXTENSIONS = tuple(module.name for module in pkgutil.iter_modules(__path__, prefix=f"{__name__}."))
