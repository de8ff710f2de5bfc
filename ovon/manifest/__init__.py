"""The assistant manifest, versions 0.9.0 to 1.0.1."""

from ovon.manifest.model import Capability, Identification, Manifest, SupportedLayers

__all__ = ["Capability", "Identification", "Manifest", "SupportedLayers"]
