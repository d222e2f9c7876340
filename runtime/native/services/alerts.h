// The TLS alerts by which `tls` and `http` say why a handshake failed.
#pragma once

#include <openssl/ssl.h>

// For the result of OpenSSL's check of a certificate. The choice is OTP's.
static inline int xo_alert_of(long verdict) {
  switch (verdict) {
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID: return SSL_AD_CERTIFICATE_EXPIRED;
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN: return SSL_AD_UNKNOWN_CA;
    default: return SSL_AD_BAD_CERTIFICATE;
  }
}
