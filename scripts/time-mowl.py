"""Times mOWL's modules on the batches from `measure-embeddings.py speed`, which runs this.

A step is that of mOWL's own `train`, which cannot be used as it is: it ignores the batch size.
"""

import json
import sys
import time
from typing import Any

import mowl
import torch

mowl.init_jvm("1g")

from mowl.nn import BoxSquaredELModule, ELEmModule  # noqa: E402

FORMS = {"nf1": "gci0", "nf2": "gci1", "nf3": "gci2", "nf4": "gci3", "disjoint": "gci1_bot"}


def time_steps(job: dict[str, Any]) -> list[float]:
    """For each of the job's epochs, the mean seconds of a step."""
    module_class = {"box2el": BoxSquaredELModule, "elem": ELEmModule}[job["model"]]
    module = module_class(job["concepts"], job["properties"], 0, job["dimensions"], job["margin"])
    optimizer = torch.optim.Adam(module.parameters(), lr=job["rate"])
    seconds = []
    for epoch in job["batches"]:
        start_time = time.process_time()
        for batch in epoch:
            loss = module.regularization_loss()
            for form in FORMS.keys() & batch.keys():
                loss = loss + module(batch[form][:, :3], FORMS[form]).mean()
            if "nf3" in batch:
                loss = loss + module(batch["nf3"][:, [0, 1, 4]], "gci2", neg=True).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        seconds.append((time.process_time() - start_time) / len(epoch))
    return seconds


torch.set_num_threads(1)
# Each input line is the path of a job.
for line in sys.stdin:
    print(json.dumps(time_steps(torch.load(line.rstrip("\n"), weights_only=True))), flush=True)
