#include "tests/cluster/cluster.h"

namespace tabiya {
namespace {

class TlsTest : public ClusterTest {
 protected:
  // Self-signed, so each is its own authority. Returns the flags that present it.
  Arguments Certificate(const std::string& name) const {
    const Arguments flags = {"--tls-cert", scratch_ / (name + ".pem"), "--tls-key",
                             scratch_ / (name + ".key")};
    const Finished made =
        RunTabiya({"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                   "-subj", "/CN=" + name, "-addext", "subjectAltName=IP:127.0.0.1", "-out",
                   flags[1], "-keyout", flags[3]},
                  {.program = "/usr/bin/openssl"});
    EXPECT_EQ(made.status, 0) << made.err;
    return flags;
  }

  const Arguments server_ = Certificate("server");
  const Arguments client_ = Certificate("client");
  const Arguments trust_ = {"--tls-ca", server_[1]};
};

TEST_F(TlsTest, ClientNeedsTheRightAuthorityAndStillAToken) {
  StartCoordinator(server_);
  const auto worker = StartWorker("worker", trust_);
  const Arguments ann = As("user", "ann");
  EXPECT_EQ(Json(evaluate_ + ann + trust_, NumberedFens(2)).size(), 2);
  Run(Arguments{"runs"} + ann, "", 3);
  Run(Arguments{"runs", "--tls-ca", client_[1]} + ann, "", 3);
  EXPECT_TRUE(Holds(Run(Arguments{"runs", "--coordinator", address_} + trust_, "", 2).err,
                    "needs a token"));
}

TEST_F(TlsTest, CoordinatorCanAskForClientCertificates) {
  StartCoordinator(server_ + Arguments{"--tls-ca", client_[1]});
  const Arguments list = Arguments{"runs"} + As("user", "ann") + trust_;
  Run(list + client_);
  Run(list, "", 3);
  Run(list + Certificate("stranger"), "", 3);
}

TEST_F(TlsTest, CoordinatorRefusesThePlainNetworkAndUselessFiles) {
  // No machine has this address, so nothing could listen there even without the guard.
  for (const char* flag : {"--listen", "--http"}) {
    const Arguments command = {"coordinator", "--listen", "127.0.0.1:0", flag, "192.0.2.1:7465"};
    EXPECT_TRUE(Holds(Run(command, "", 2).err, "--insecure"));
    EXPECT_TRUE(
        Holds(Run(command + Arguments{"--insecure"}, "", 3).err, "not an address of this machine"));
  }
  const Arguments local = {"coordinator", "--listen", "127.0.0.1:0",
                           "--tls-cert",  server_[1], "--tls-key"};
  EXPECT_TRUE(Holds(Run(local + Arguments{client_[3]}, "", 2).err, "client.key"));
  EXPECT_TRUE(Holds(Run(local + Arguments{scratch_ / "absent"}, "", 2).err, "absent"));
}

}  // namespace
}  // namespace tabiya
