from tests.workflow.define.conftest import engines, scripted

__all__ = ["engines", "scripted"]
