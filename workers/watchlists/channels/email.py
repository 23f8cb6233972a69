"""E-mail over SMTP, as text and HTML, with any attachments."""

import base64
import smtplib
import ssl
import zlib
from contextlib import closing, suppress
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from ringkas.errors import InputError
from ringkas.messages import Message
from scraper.http.certificates import trusted_authorities
from scraper.http.proxy import Proxy
from workers.settings.destinations import Email
from workers.watchlists.channels import DeliveryError, Envelope

_PORTS = {"starttls": 587, "tls": 465, "none": 25}


def send(destination: Email, envelope: Envelope, _proxy: Proxy) -> str | None:
    mail = compose(destination, envelope)
    security = destination.security or ("tls" if destination.port == _PORTS["tls"] else "starttls")
    port = destination.port or _PORTS[security]
    server = f"{destination.host}:{port}"
    try:
        with closing(_connect(destination, security, port)) as smtp:
            if security == "starttls":
                smtp.starttls(context=_tls_context())
            smtp.ehlo_or_helo_if_needed()
            _log_in(smtp, destination)
            remark = _transmit(smtp, destination, mail)
            with suppress(OSError):  # the mail is already accepted, so a failed QUIT does not matter
                smtp.quit()
            return remark
    except smtplib.SMTPResponseException as error:
        cause = "refused" if error.smtp_code >= 500 else "server_error"
        raise DeliveryError(
            cause,
            "{server} answered {reply}",
            server=server,
            reply=_reply_text(error.smtp_code, error.smtp_error),
        ) from None
    except smtplib.SMTPNotSupportedError as error:
        raise DeliveryError(
            "misconfigured", "{server}: {error} Check security and username.", server=server, error=error
        ) from None
    except ssl.SSLCertVerificationError as error:
        raise DeliveryError("certificate", f"{server}: {error.verify_message}") from None
    except UnicodeError:
        raise InputError("{host!r} is not a host name", host=destination.host) from None
    except OSError as error:
        timed_out = isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)
        raise DeliveryError("timeout" if timed_out else "network", f"{server}: {error}") from None


def compose(destination: Email, envelope: Envelope) -> bytes:
    message = envelope.message
    mail = EmailMessage(SMTP.clone(cte_type="7bit"))
    # The library would decode what looks like an encoded word, and with it any line break inside.
    mail["Subject"] = message.subject.replace("=?", "= ?")
    mail["From"] = f"Ringkas <{destination.sender}>"
    mail["To"] = ", ".join(destination.to)
    mail["Date"] = format_datetime(envelope.made_at)
    domain = destination.sender.rpartition("@")[2]
    mail["Message-ID"] = f"<{envelope.key}.{zlib.crc32(destination.name.encode()):08x}@{domain}>"
    mail["Auto-Submitted"] = "auto-generated"  # suppresses out-of-office replies
    mail.set_content(message.text)
    if message.html:
        mail.add_alternative(message.html, subtype="html")
    for file in message.attachments:
        maintype, subtype = file["media_type"].split("/")
        mail.add_attachment(base64.b64decode(file["base64"]), maintype, subtype, filename=file["name"])
    return mail.as_bytes()


def _connect(destination: Email, security: str, port: int) -> smtplib.SMTP:
    if security == "tls":
        return smtplib.SMTP_SSL(
            destination.host, port, timeout=destination.timeout_seconds, context=_tls_context()
        )
    return smtplib.SMTP(destination.host, port, timeout=destination.timeout_seconds)


def _tls_context() -> ssl.SSLContext:
    """By default, smtplib accepts any certificate."""
    return ssl.create_default_context(cadata=trusted_authorities().decode("ascii", "ignore"))


def _log_in(smtp: smtplib.SMTP, destination: Email) -> None:
    if destination.username and destination.password:
        password = destination.password.reveal()
        if not (destination.username + password).isascii():
            raise InputError(Message("the username and password must be ASCII"))
        smtp.login(destination.username, password)


def _transmit(smtp: smtplib.SMTP, destination: Email, mail: bytes) -> str | None:
    """Unlike `sendmail`, fail if any recipient is deferred (4xx), so that the retry reaches them all."""
    _expect(*smtp.mail(destination.sender))
    refused = []
    for address in destination.to:
        code, reply = smtp.rcpt(address)
        if code >= 500:
            refused.append(f"{address} was refused: {_reply_text(code, reply)}")
        else:
            _expect(code, reply)
    if len(refused) == len(destination.to):
        raise DeliveryError("refused", "; ".join(refused))
    _expect(*smtp.data(mail))
    return "; ".join(refused) or None


def _expect(code: int, reply: bytes) -> None:
    if code // 100 != 2:
        raise smtplib.SMTPResponseException(code, reply)


def _reply_text(code: int, reply: bytes | str) -> str:
    return f"{code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"
