"""The commands and their buttons, one module a feature. Importing a module registers what is in it.

None imports another: what they share is in `app`.
"""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__, prefix=f"{__name__}."):
    importlib.import_module(_module.name)
