"""TLS settings. A certificate here vouches for nobody: the handshake binds a peer's key to its hash."""

import datetime
import functools
import secrets
import ssl
import tempfile
from pathlib import Path

from fairtable.net.errors import CannotListen
from fairtable.reasons import because


@functools.cache
def dialling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def listening_context() -> tuple[ssl.SSLContext, bytes]:
    """A context with a fresh self-signed certificate, and that certificate in DER."""
    password = secrets.token_hex(32).encode()
    key_pem, certificate = _self_signed(password)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        # `ssl` loads keys only from files, so this one touches the disk, encrypted, for a moment.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "link.pem")
            path.write_bytes(key_pem + ssl.DER_cert_to_PEM_cert(certificate).encode())
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise CannotListen(because("no temporary file", cause=str(error.strerror))) from error
    return context, certificate


def _self_signed(password: bytes) -> tuple[bytes, bytes]:
    # Slow to import, and of no use to a peer that only looks for tables.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fairtable")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    key_pem = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    return key_pem, certificate.public_bytes(serialization.Encoding.DER)
