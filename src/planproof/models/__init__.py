"""Language models behind one interface: embedded, on a server of the user's, hosted or relayed."""

from planproof.models.choose import HOW_TO_GET_A_MODEL, choose_model
from planproof.models.model import Model
from planproof.models.progress import Progress
from planproof.models.question import Question
from planproof.models.usage import Usage

__all__ = ["HOW_TO_GET_A_MODEL", "Model", "Progress", "Question", "Usage", "choose_model"]
