"""A POST of JSON, signed according to the Standard Webhooks specification."""

import base64
import hmac
import time

from scraper.http.proxy import Proxy
from workers.settings.destinations import Webhook, signing_key, web_address
from workers.watchlists.channels import Envelope
from workers.watchlists.channels.posting import as_json, post


def send(destination: Webhook, envelope: Envelope, proxy: Proxy) -> None:
    message = envelope.message
    body = as_json(
        {
            "type": message.type,
            "timestamp": envelope.made_at.isoformat(timespec="seconds"),
            "subject": message.subject,
            "data": message.data,
        }
        | ({"attachments": message.attachments} if message.attachments else {})
    )
    timestamp = str(int(time.time()))  # of this attempt: receivers refuse an old one as a replay
    signed = f"{envelope.key}.{timestamp}.".encode() + body
    signature = hmac.digest(signing_key(destination.secret.reveal()), signed, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": envelope.key,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    reply = post(web_address(destination.url.reveal()), body, headers, destination.timeout_seconds, proxy)
    if reply.status // 100 != 2:
        raise reply.error()
