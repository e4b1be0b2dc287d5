#include "tests/cluster/relay.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <list>
#include <vector>

namespace tabiya {
namespace {

// `attach` is bind or connect. Returns -1 if it fails.
int SocketAt(const std::string& path, decltype(&connect) attach) {
  sockaddr_un name{.sun_family = AF_UNIX};
  path.copy(name.sun_path, sizeof name.sun_path - 1);
  const int made = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (attach(made, reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0) return made;
  close(made);
  return -1;
}

struct Connection {
  ~Connection() {
    close(client);
    close(server);
  }

  // False once it is broken. An end that is too slow to read breaks it too.
  bool Pass(int from, int to, bool lose) {
    std::array<char, 65536> bytes;
    const ssize_t count = recv(from, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    spoilt = spoilt || lose;
    return lose || send(to, bytes.data(), count, MSG_NOSIGNAL | MSG_DONTWAIT) == count;
  }

  int client;
  int server;
  bool spoilt = false;
};

}  // namespace

Relay::Relay(const std::string& front, std::string back) : back_(std::move(back)) {
  const int listener = SocketAt(front, bind);
  if (listen(listener, SOMAXCONN) != 0)
    throw std::system_error(errno, std::generic_category(), front);
  thread_ = std::jthread([this, listener](const std::stop_token& stop) { Serve(listener, stop); });
}

void Relay::Serve(int listener, const std::stop_token& stop) const {
  std::list<Connection> connections;
  while (!stop.stop_requested()) {
    std::vector<pollfd> ends = {{listener, POLLIN}};
    for (const Connection& each : connections)
      ends.insert(ends.end(), {{each.client, POLLIN}, {each.server, POLLIN}});
    poll(ends.data(), ends.size(), 20);
    if (const int client = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC); client >= 0)
      connections.emplace_back(client, SocketAt(back_, connect));
    const bool losing = losing_;
    std::erase_if(connections, [&](Connection& each) {
      return (each.spoilt && !losing) || !each.Pass(each.client, each.server, false) ||
             !each.Pass(each.server, each.client, losing);
    });
  }
  close(listener);
}

}  // namespace tabiya
