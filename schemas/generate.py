"""Write this folder's schemas from the model: `make schemas`."""

import json
from pathlib import Path

from ovon.envelope.schemas import all_schemas

for name, schema in all_schemas().items():
    Path(__file__).with_name(name).write_text(json.dumps(schema, indent=2) + "\n")
