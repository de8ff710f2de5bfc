"""Each way to a vault. Whatever stands in between holds the operator's key, the most it could."""

from functools import cached_property

import requests

from ovon import Assistant, Caller, Client, Floor, Host, Settings, Turn, create_app, run_tool
from ovon.tasks import TaskClient, add_tasks
from ovon.tools import handover
from tests.support.network import KEYS, Network, stop
from tests.support.servers import in_thread
from tests.trust.parties import OPERATOR, chat, obedient, use


class Route:
    """`url` is where callers come in. The vault is served at `vault_url` too, on one database."""

    def __init__(self, name, vault, stack, **options):
        self.name, self.vault, self._stack = name, vault, stack
        self._options = {"api_keys": KEYS, "swarm_callers": "operator,anonymous", **options}
        self.settings = Settings(**self._options)
        self.vault_url = self._serve(vault, tasks=name == "task")
        self.url, self.worded = getattr(self, name)()

    def ask(self, key, id, text):
        """Get `text` to the vault, and return what comes back."""
        if self.name == "log":
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            reply = requests.post(self.url, json={"data": {"userReply": text}}, headers=headers)
            return reply.json()["data"]["agentLog"][-1]["message"]
        return chat(self.url, key, id).say(self.worded(text)).text

    def direct(self):
        return self.vault_url, str

    def log(self):
        return f"{self.vault_url}/log", str

    def floor_local(self):
        return self._serve(Floor(self.vault)), str

    def floor_remote(self):
        return self._serve(Floor(self.vault_url)), str

    def floor_keyed(self):
        return self._serve(Floor(self._keyed)), str

    def floor_in_process(self):
        host = Host(self.vault, self.settings)
        self._stack.callback(host.store.close)
        return self._serve(Floor(Client(host, caller=Caller("key", "operator")))), str

    def floor_nested(self):
        return self._serve(Floor(Floor(self._keyed, name="Inner"))), str

    def subagent_local(self):
        return self._serve(obedient(self.vault)), _as_request

    def subagent_remote(self):
        return self._serve(obedient(self._keyed)), _as_request

    def handed_over(self):
        hand_over = handover(self.vault_url)

        class Usher(Assistant):
            def on_utterance(self, turn):
                run_tool(turn, hand_over)

        return self._serve(Floor(Usher(), self._keyed)), "Usher, {}".format

    def task(self):
        client = TaskClient(self.vault_url, OPERATOR)

        def vault(request: str, turn: Turn) -> str:
            """Take a further step."""
            turn.state["task"] = client.run(request, continues=turn.state.get("task")).id
            return client.wait(turn.state["task"], 60).result

        return self._serve(obedient(vault)), _as_request

    def message(self):
        return self._member(), lambda text: use("send_agent_message", to="Vault", message=text)

    def swarm_of_hub(self):
        return self._hub.url, "swarm: @Vault: {}".format

    def swarm_of_member(self):
        return self._member(), "swarm: @Vault: {}".format

    @property
    def _keyed(self):
        return Client(self.vault_url, api_key=OPERATOR)

    @cached_property
    def _hub(self):
        hub = Network(self._listen, self._stack, **self._options)
        hub.client.register(self.vault_url, key=OPERATOR)
        return hub

    def _member(self):
        return self._hub.join(obedient(), hub_key=OPERATOR)

    def _serve(self, assistant, *, tasks=False):
        app = create_app(assistant, self.settings)
        self._stack.callback(stop, app)
        if tasks:
            add_tasks(app)
        return self._listen(app)

    def _listen(self, app, **options):
        return self._stack.enter_context(in_thread(app, **options))


def _as_request(text):
    return use("vault", request=text)
