"""Encodes the texts of a JSON file on one core, saves the vectors, and prints the CPU seconds taken."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

name, texts_file, vectors_file = sys.argv[1:]
torch.set_num_threads(1)
texts = json.loads(Path(texts_file).read_bytes())
model = SentenceTransformer(name, device="cpu")
model.encode(texts[:8])
began = time.process_time()
vectors = model.encode(texts, normalize_embeddings=True)
print(time.process_time() - began)
np.save(vectors_file, vectors)
