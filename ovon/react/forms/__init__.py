"""Forms: a pydantic model, collected over several turns."""
