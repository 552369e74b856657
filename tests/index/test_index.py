import faiss
import numpy as np

from skill_router import Router
from skill_router.index.loading import load_encoder


def test_the_search_is_exact_and_leaves_the_threads_of_faiss_as_they_were():
    threads = faiss.omp_get_max_threads()
    index = Router.from_paths([], builtin=True).snapshot.meaning.index
    [vector] = load_encoder(None).encode(["my postgres query is slow"], query=True)
    by_cosine = np.argsort(-(index.centroids.astype(np.float32) @ vector))
    assert index.nearest(vector, 1000).tolist() == by_cosine.tolist()
    assert faiss.omp_get_max_threads() == threads
