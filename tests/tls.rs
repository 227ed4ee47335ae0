//! `wss`. The certificates were made with `openssl ca`. All but the authority's are for `relay.key`,
//! and unless its name says otherwise, each is for 127.0.0.1 from 2020 until 2200.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tokio_tungstenite::tungstenite;

use crate::common::{Folder, assert_mentions, project};

/// What a guest says once it has been through both handshakes with [`serve`].
const CONNECTED: &str = "it closed the connection";

fn file(name: &str) -> PathBuf {
    project().join("tests/certificates").join(name)
}

/// Starts a server that takes one message on each connection and closes it, and returns the URL of a room on it.
fn serve(certificate: &str) -> String {
    let chain = vec![CertificateDer::from_pem_file(file(certificate)).unwrap()];
    let key = PrivateKeyDer::from_pem_file(file("relay.key")).unwrap();
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ServerConfig::builder_with_provider(provider.into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    let config = builder.with_no_client_auth().with_single_cert(chain, key);
    let config = Arc::new(config.unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("wss://{}/room", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let tls = ServerConnection::new(Arc::clone(&config)).unwrap();
            let Ok(mut socket) = tungstenite::accept(StreamOwned::new(tls, stream)) else {
                continue;
            };
            socket.read().and_then(|_| socket.close(None)).unwrap();
            while socket.read().is_ok() {}
            socket.get_mut().conn.send_close_notify();
            _ = std::io::Write::flush(socket.get_mut());
        }
    });
    url
}

fn join(url: &str, variable: &str, value: &Path) -> String {
    let folder = Folder::new();
    let mut command = folder.command(&["join", url, "--bot"]);
    command.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR").env(variable, value);
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

fn assert_judges_each_certificate(variable: &str, value: &Path) {
    for (certificate, words) in [
        ("valid.pem", CONNECTED),
        ("expired.pem", "its certificate has expired"),
        ("future.pem", "its certificate is not valid yet"),
        ("other-host.pem", "its certificate is for another host name"),
        ("unknown-authority.pem", "its certificate is not signed by an authority"),
        ("self-signed.pem", "its certificate is self-signed"),
    ] {
        assert_mentions(&join(&serve(certificate), variable, value), &[words]);
    }
}

#[test]
fn a_named_authority_is_trusted_and_each_refusal_is_in_words() {
    assert_judges_each_certificate("SSL_CERT_FILE", &file("authority.pem"));
}

/// Only on Linux can a test replace the system's certificate store.
#[cfg(target_os = "linux")]
#[test]
fn the_systems_verifier_decides_otherwise() {
    let (folder, variable) = (Folder::new(), "SSL_CERT_DIR");
    let store = folder.path("");
    assert_mentions(&join(&serve("valid.pem"), variable, &store), &["no trusted certificates"]);
    folder.write("authority.pem", std::fs::read(file("authority.pem")).unwrap());
    assert_judges_each_certificate(variable, &store);
}

#[test]
fn a_useless_file_of_authorities_is_named() {
    let folder = Folder::new();
    folder.write("cut.pem", &std::fs::read(file("authority.pem")).unwrap()[..100]);
    for (name, why) in [("missing.pem", "cannot be read"), ("cut.pem", "holds no certificate")] {
        let said = join(&serve("valid.pem"), "SSL_CERT_FILE", &folder.path(name));
        assert_mentions(&said, &["SSL_CERT_FILE", name, why]);
    }
}

#[test]
fn a_relay_with_no_tls_is_told_from_a_bad_certificate() {
    let folder = Folder::new();
    let relay = folder.serve(&[]);
    let url = relay.room("arena").replace("ws:", "wss:");
    assert_mentions(&join(&url, "SSL_CERT_FILE", &file("authority.pem")), &["try ws://"]);
}
