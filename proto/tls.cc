#include "proto/tls.h"

#include <openssl/ssl.h>

#include "base/status.h"
#include "base/whole_file.h"

namespace tabiya {

absl::StatusOr<LoadedTls> LoadTls(const Tls& paths) {
  constexpr size_t kMaxBytes = 1 << 20;
  if (paths.certificate.empty() != paths.key.empty())
    return Invalid("--tls-cert and --tls-key go together");
  LoadedTls loaded;
  for (const auto part : {&Tls::certificate, &Tls::key, &Tls::authority}) {
    if ((paths.*part).empty()) continue;
    TABIYA_ASSIGN_OR_RETURN(loaded.contents.*part, ReadWholeFile(paths.*part, kMaxBytes));
  }
  if (paths.key.empty() && paths.authority.empty()) return loaded;

  const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context(SSL_CTX_new(TLS_method()),
                                                             SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  if (!paths.authority.empty() &&
      SSL_CTX_load_verify_file(context.get(), paths.authority.c_str()) != 1)
    return Invalid(paths.authority, ": it is not a certificate in PEM");
  if (paths.key.empty()) return loaded;
  if (SSL_CTX_use_certificate_chain_file(context.get(), paths.certificate.c_str()) != 1)
    return Invalid(paths.certificate, ": it is not a certificate in PEM");
  std::tm end{};
  ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context.get())), &end);
  loaded.expires = absl::FromTM(end, absl::UTCTimeZone());
  if (SSL_CTX_use_PrivateKey_file(context.get(), paths.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1)
    return Invalid(paths.key, ": it is not the key of ", paths.certificate,
                   ", in PEM with no passphrase");
  return loaded;
}

}  // namespace tabiya
