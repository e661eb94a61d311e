"""The simulator, as the openai SDK sees it."""

import openai
import pytest
from openai.types.chat import ChatCompletion

from tests.simulator import Quota, RemoteProvider

HELLO = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": "Hello " * 100}], "max_tokens": 100}


@pytest.fixture
def client(provider):
    with openai.OpenAI(max_retries=0) as opened:
        yield opened


def test_replies_have_the_sdks_types(provider, client):
    provider.logprobs = True
    raw = client.chat.completions.with_raw_response.create(**HELLO, logprobs=True)
    reply = ChatCompletion.model_validate_json(raw.text, strict=True)
    assert "".join(one.token for one in reply.choices[0].logprobs.content) == reply.choices[0].message.content
    assert provider.bill == pytest.approx((156 * 0.15 + reply.usage.completion_tokens * 0.6) / 1e6)
    assert [model.id for model in client.models.list()] == ["gpt-4o-mini"]


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        ("500", openai.InternalServerError),
        ("no_credit", openai.RateLimitError),
        ("bad_key", openai.AuthenticationError),
        ("filtered_prompt", openai.BadRequestError),
        ("drop", openai.APIConnectionError),
    ],
)
def test_faults_raise_the_sdks_errors_and_cost_nothing(provider, client, fault, raised):
    provider.fail(fault)
    with pytest.raises(raised):
        client.chat.completions.create(**HELLO)
    assert provider.bill == 0
    assert client.chat.completions.create(**HELLO).choices


@pytest.mark.parametrize(("rule", "charge"), [("sum", 250), ("larger", 150), ("actual", 210)])
def test_each_rule_charges_the_bucket(provider, client, rule, charge):
    provider.quota = Quota(tpm=300, rule=rule)
    headers = client.chat.completions.with_raw_response.create(**HELLO).headers
    assert provider.log[0].charge == charge
    assert int(headers["x-ratelimit-remaining-tokens"]) == pytest.approx(300 - charge, abs=5)
    with pytest.raises(openai.RateLimitError):
        client.chat.completions.create(**HELLO)


def test_a_long_fixed_part_is_cached(client):
    def cached(text):
        messages = [{"role": "system", "content": "word " * 1000}, {"role": "user", "content": text}]
        usage = client.chat.completions.create(model="gpt-4o-mini", messages=messages).usage
        return usage.prompt_tokens_details.cached_tokens

    assert [cached("one"), cached("two")] == [0, 1152]


def test_as_a_process_it_goes_down_and_recovers():
    with RemoteProvider() as remote, openai.OpenAI(base_url=remote.url, api_key="any", max_retries=0) as sdk:
        remote.go_down()
        with pytest.raises(openai.APIConnectionError):
            sdk.chat.completions.create(**HELLO)
        remote.recover()
        sdk.chat.completions.create(**HELLO)
        assert remote.counts() == {("other", ""): 1}
        assert remote.bill > 0
