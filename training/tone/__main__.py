from ringkas.tone.model_file import SHIPPED, save_tone_model
from training.tone.build import build_model
from training.tone.examples import training_examples
from training.tone.knowledge import learn_vectors, unlabelled_documents

save_tone_model(build_model(training_examples(), learn_vectors(unlabelled_documents())), SHIPPED)
