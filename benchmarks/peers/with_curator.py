"""Bespoke Curator, with one LLM for each stage."""

from bespokelabs import curator
from method import (
    IN_FLIGHT,
    MODEL,
    REPLY_TOKENS,
    RPM,
    STAGES,
    TPM,
    URL,
    Row,
    is_due,
    messages,
    read_articles,
    write_results,
)


class Stage(curator.LLM):
    def prompt(self, row: Row) -> list[Row]:
        return messages(row["stage"], row)

    def parse(self, row: Row, reply: str) -> Row:
        return {"id": row["id"], "reply": reply}


limits = {"max_requests_per_minute": RPM, "max_tokens_per_minute": TPM, "max_concurrent_requests": IN_FLIGHT}
rows = {row["id"]: row for row in read_articles()}
for stage in STAGES:
    llm = Stage(
        model_name=MODEL,
        backend="openai",
        backend_params={"base_url": URL, **limits},
        generation_params={"temperature": 0, "max_tokens": REPLY_TOKENS},
    )
    due = [row | {"stage": stage} for row in rows.values() if is_due(stage, row)]
    for answered in llm(due, working_dir="cache").dataset:
        rows[answered["id"]][stage] = answered["reply"]
write_results(list(rows.values()))
