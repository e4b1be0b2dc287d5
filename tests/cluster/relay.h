// Stands between two Unix sockets, and can lose what the server says.
#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace tabiya {

class Relay {
 public:
  Relay(const std::string& front, std::string back);

  // Requests still arrive. A connection that has lost a reply is cut once this is turned off.
  void LoseReplies(bool losing) { losing_ = losing; }

 private:
  void Serve(int listener, const std::stop_token& stop) const;

  const std::string back_;
  std::atomic<bool> losing_ = false;
  std::jthread thread_;
};

}  // namespace tabiya
