"""What a swarm's lead and the distiller of tips are told."""

from importlib.resources import files


def prompt(file: str) -> str:
    return files(__name__).joinpath(f"{file}.txt").read_text("utf-8").strip()
