"""Runs brought to a gate through the tools."""

RETRIES = "A request is tried three times. A timeout is never retried."


def finding(name):
    return {
        "id": name,
        "kind": "skipped_step",
        "question": f"Has the {name} been checked?",
        "indicator": f"The log shows no {name}.",
        "consequence": "The orders are lost.",
    }


def rank(*names):
    return {"type": "rank", "ranking": [{"gap": name, "bucket": "decisive"} for name in names]}


def scan(*names):
    return {"type": "scan", "scope": "the migration", "gaps": [finding(name) for name in names]}


def gap_at_gate(host, *names, **more):
    names = names or ("backup",)
    view = host("gap_start", decision="drop the orders table", committed=["changes_state"], **more)
    return host.send(view, scan(*names), rank(*names))


def grasp_at_pick(host):
    entry = {"label": "predict the retries", "intent": "impact", "anchor": "tried three times"}
    view = host("grasp_start", target=RETRIES)
    return host.send(view, {"type": "ask", "text": "What would you like to do?", "entries": [entry]})
