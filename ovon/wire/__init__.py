"""What envelopes, dialog events and manifests share: JSON, versions, addresses, a base model."""

__all__: list[str] = []
