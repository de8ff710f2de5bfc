"""A chat completions server that calls one tool, and then repeats its result. It prints its port.

The model named "slow" answers after one second instead.
"""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def reply_to(body: dict) -> dict:
    if body["model"] == "slow":
        time.sleep(1)
        return {"content": "The fee is 3.0"}
    last = body["messages"][-1]
    if last["role"] != "tool" and "Observation:" not in str(last["content"]):
        name, arguments = "late_fee", {"days": 12}
    elif any(tool["function"]["name"] == "final_answer" for tool in body["tools"]):  # smolagents
        name, arguments = "final_answer", {"answer": "The fee is 3.0"}
    else:
        return {"content": f"The fee is {last['content']}"}
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"content": None, "tool_calls": [{"id": name, "type": "function", "function": function}]}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        message = reply_to(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reason = "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        fixed = {"id": "1", "object": "chat.completion", "created": 1, "model": "instant"}
        body = json.dumps({**fixed, "choices": [choice], "usage": usage})
        head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        self.wfile.write(f"{head}\r\n\r\n{body}".encode())  # in one piece, or TCP would add 40 ms


class Server(ThreadingHTTPServer):
    request_queue_size = 128


if __name__ == "__main__":
    with Server(("127.0.0.1", 0), Handler) as server:
        print(server.server_port, flush=True)
        server.serve_forever()
