"""Pete as a WSGI application. `python flask_app.py` serves him on this machine."""

import logging
import os

from assistant import Pete

from ovon import Settings, create_app

logging.basicConfig(level=logging.INFO)

# PythonAnywhere keeps files on a network disk, where SQLite's write-ahead log is unsafe.
app = create_app(Pete(), Settings(sqlite_journal="delete"))

if __name__ == "__main__":
    app.run(port=int(os.environ.get("PORT", "8767")))
