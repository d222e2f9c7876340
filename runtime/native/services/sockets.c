// Sockets and the lookup of names. An endpoint is three fields: a family, an address as text, and a port.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for accept4.
#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <limits.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#ifdef __APPLE__
#include <net/if_dl.h>
#else
#include <netpacket/packet.h>
#endif

#include "../errors.h"
#include "flags.h"
#include "request.h"
#include "services.h"

static const int new_socket_flags = XO_NEVER_BLOCKS | XO_CLOSED_ON_EXEC;

// TCP_INQ, which older headers lack: each read is told how much is left.
static const int tells_rest = 36;

struct Endpoint {
  union {
    struct sockaddr_un local;
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
  };
  socklen_t size;
};

static int next_family(struct XoRequest* request) {
  const char* name = xo_next_text(request);
  if (strcmp(name, "inet") == 0) return AF_INET;
  if (strcmp(name, "inet6") == 0) return AF_INET6;
  return strcmp(name, "local") == 0 ? AF_UNIX : AF_UNSPEC;
}

static bool next_endpoint(struct XoRequest* request, struct Endpoint* endpoint) {
  const int family = next_family(request);
  const char* address = xo_next_text(request);
  const uint16_t port = htons(xo_next_number(request));
  if (family == AF_INET) {
    *endpoint = (struct Endpoint){.v4 = {.sin_family = AF_INET, .sin_port = port}, .size = sizeof endpoint->v4};
    return inet_pton(family, address, &endpoint->v4.sin_addr) == 1;
  }
  if (family == AF_INET6) {
    *endpoint = (struct Endpoint){.v6 = {.sin6_family = AF_INET6, .sin6_port = port}, .size = sizeof endpoint->v6};
    return inet_pton(family, address, &endpoint->v6.sin6_addr) == 1;
  }
  *endpoint = (struct Endpoint){.local = {.sun_family = AF_UNIX}, .size = sizeof endpoint->local};
  if (!*address || strlen(address) >= sizeof endpoint->local.sun_path) return false;
  memcpy(endpoint->local.sun_path, address, strlen(address) + 1);
  return true;
}

static void answer_endpoint(struct XoRequest* request, const struct Endpoint* endpoint) {
  char address[sizeof endpoint->local.sun_path + 1] = {0};
  uint16_t port = 0;
  if (endpoint->any.sa_family == AF_INET) {
    xo_answer_text(request, "inet");
    inet_ntop(AF_INET, &endpoint->v4.sin_addr, address, sizeof address);
    port = endpoint->v4.sin_port;
  } else if (endpoint->any.sa_family == AF_INET6) {
    xo_answer_text(request, "inet6");
    inet_ntop(AF_INET6, &endpoint->v6.sin6_addr, address, sizeof address);
    port = endpoint->v6.sin6_port;
  } else {
    xo_answer_text(request, "local");
    memcpy(address, endpoint->local.sun_path, sizeof endpoint->local.sun_path);
  }
  xo_answer_text(request, address);
  xo_answer_number(request, ntohs(port));
}

// Opening and connecting

static int64_t open_socket(struct XoRequest* request) {
  const bool is_stream = !request->number;
  const int handle = socket(next_family(request), (is_stream ? SOCK_STREAM : SOCK_DGRAM) | new_socket_flags, 0);
#ifdef __linux__
  // For `receive`, which does without it where it fails. Accepted sockets inherit it.
  if (handle >= 0 && is_stream) setsockopt(handle, IPPROTO_TCP, tells_rest, &(int){1}, sizeof(int));
#endif
  return xo_checked(xo_with_flags(handle, O_NONBLOCK));
}

static int64_t bind_socket(struct XoRequest* request) {
  struct Endpoint own;
  if (!next_endpoint(request, &own)) return xo_error(EINVAL);
  return xo_checked(bind((int)request->handle, &own.any, own.size));
}

static int64_t start_listening(struct XoRequest* request) {
  return xo_checked(listen((int)request->handle, request->number < INT_MAX ? (int)request->number : INT_MAX));
}

static bool is_ready(int handle, short event) {
  return poll(&(struct pollfd){.fd = handle, .events = event}, 1, 0) > 0;
}

static int64_t accept_connection(struct XoRequest* request) {
  while (true) {
    const int handle = accept4((int)request->handle, nullptr, nullptr, new_socket_flags);
    if (handle >= 0 || errno != ECONNABORTED) return xo_checked(xo_with_flags(handle, O_NONBLOCK));
  }
}

static int64_t start_connecting(struct XoRequest* request) {
  struct Endpoint peer;
  if (!next_endpoint(request, &peer)) return xo_error(EINVAL);
  if (connect((int)request->handle, &peer.any, peer.size) == 0 || errno == EINPROGRESS) return 0;
  // A local listener's backlog is full, and there will be no news of when it is not.
  return xo_error(errno == EAGAIN ? ECONNREFUSED : errno);
}

static int64_t check_connected(struct XoRequest* request) {
  if (!is_ready((int)request->handle, POLLOUT)) return xo_error(EAGAIN);
  int error = 0;
  if (getsockopt((int)request->handle, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0) error = errno;
  return error ? xo_error(error) : 0;
}

static int64_t shut_down(struct XoRequest* request) {
  return xo_checked(shutdown((int)request->handle, (int)request->number));
}

static int64_t tell_endpoint(struct XoRequest* request) {
  struct Endpoint found = {.size = sizeof found.local};
  const int handle = (int)request->handle;
  if (request->number ? getpeername(handle, &found.any, &found.size) : getsockname(handle, &found.any, &found.size)) {
    return xo_error(errno);
  }
  answer_endpoint(request, &found);
  return 0;
}

// Data

// Gives 1 if nothing more has come, not even the end, which spares the read that would say so.
static int64_t receive(struct XoRequest* request) {
  alignas(struct cmsghdr) char notes[CMSG_SPACE(sizeof(int))];
  struct iovec room = {request->output, request->capacity};
  struct msghdr message = {.msg_iov = &room, .msg_iovlen = 1, .msg_control = notes};
  // A local peer may send descriptors. This leaves room for only one, which is closed below.
  message.msg_controllen = CMSG_LEN(sizeof(int));
  const ssize_t count = recvmsg((int)request->handle, &message, MSG_CMSG_CLOEXEC);
  if (count < 0) return xo_error(errno);
  request->answered = count;
  const struct cmsghdr* note = CMSG_FIRSTHDR(&message);
  if (!note) return 0;
  int number = 0;
  memcpy(&number, CMSG_DATA(note), sizeof number);
  if (note->cmsg_level == SOL_SOCKET && note->cmsg_type == SCM_RIGHTS) close(number);
  return note->cmsg_level == IPPROTO_TCP && note->cmsg_type == tells_rest && number == 0;
}

static int64_t send_datagram(struct XoRequest* request) {
  struct Endpoint peer = {0};
  if (request->number && !next_endpoint(request, &peer)) return xo_error(EINVAL);
  const struct sockaddr* address = request->number ? &peer.any : nullptr;
  return xo_checked(sendto((int)request->handle, request->input, request->size, MSG_NOSIGNAL, address, peer.size));
}

static int64_t receive_datagram(struct XoRequest* request) {
  static char content[1 << 16];
  struct Endpoint peer = {.size = sizeof peer.local};
  const ssize_t count = recvfrom((int)request->handle, content, sizeof content, 0, &peer.any, &peer.size);
  if (count < 0) return xo_error(errno);
  answer_endpoint(request, &peer);
  xo_answer(request, content, count);
  return count;
}

// Options

struct Option {
  const char* name;
  int level;
  int number;
};

static const struct Option* next_option(struct XoRequest* request) {
  static const struct Option options[] = {
      {"nodelay", IPPROTO_TCP, TCP_NODELAY},
      {"keepalive", SOL_SOCKET, SO_KEEPALIVE},
      {"linger", SOL_SOCKET, SO_LINGER},
      {"reuseaddr", SOL_SOCKET, SO_REUSEADDR},
      {"reuseport", SOL_SOCKET, SO_REUSEPORT},
      {"recbuf", SOL_SOCKET, SO_RCVBUF},
      {"sndbuf", SOL_SOCKET, SO_SNDBUF},
      {"broadcast", SOL_SOCKET, SO_BROADCAST},
      {"ipv6_v6only", IPPROTO_IPV6, IPV6_V6ONLY},
      {"tos", IPPROTO_IP, IP_TOS},
      {"ttl", IPPROTO_IP, IP_TTL},
      {"multicast_ttl", IPPROTO_IP, IP_MULTICAST_TTL},
      {"multicast_loop", IPPROTO_IP, IP_MULTICAST_LOOP},
      {nullptr, 0, 0},
  };
  const char* name = xo_next_text(request);
  for (const struct Option* option = options; option->name; ++option) {
    if (strcmp(option->name, name) == 0) return option;
  }
  return nullptr;
}

static bool is_linger(const struct Option* option) {
  return option->level == SOL_SOCKET && option->number == SO_LINGER;
}

// `linger` is 1 if closing is to reset the connection. The system's lingering would stop every process.
static int64_t set_option(struct XoRequest* request) {
  const struct Option* option = next_option(request);
  if (!option || request->number > INT_MAX) return xo_error(EINVAL);
  const struct linger value = {.l_onoff = (int)request->number};
  const socklen_t size = is_linger(option) ? sizeof value : sizeof value.l_onoff;
  return xo_checked(setsockopt((int)request->handle, option->level, option->number, &value, size));
}

static int64_t get_option(struct XoRequest* request) {
  const struct Option* option = next_option(request);
  if (!option) return xo_error(EINVAL);
  int value = 0;
  const int failed =
      getsockopt((int)request->handle, option->level, option->number, &value, &(socklen_t){sizeof value});
  return failed ? xo_error(errno) : value;
}

// Names

struct Lookup {
  int family;
  char name[];
};

static void write_addresses(int stream, void* data) {
  struct Lookup* lookup = data;
  const struct addrinfo wanted = {.ai_family = lookup->family, .ai_socktype = SOCK_STREAM};
  struct addrinfo* found = nullptr;
  const int failed = getaddrinfo(lookup->name, nullptr, &wanted, &found);
  free(lookup);
  if (failed) return;
  for (const struct addrinfo* each = found; each; each = each->ai_next) {
    char address[NI_MAXHOST];
    if (getnameinfo(each->ai_addr, each->ai_addrlen, address, sizeof address, nullptr, 0, NI_NUMERICHOST)) continue;
    xo_job_write(stream, address, strlen(address) + 1);
  }
  freeaddrinfo(found);
}

static int64_t look_up(struct XoRequest* request) {
  const int family = next_family(request);
  const char* name = xo_next_text(request);
  struct Lookup* lookup = malloc(sizeof *lookup + strlen(name) + 1);
  if (!lookup) return xo_error(ENOMEM);
  lookup->family = family;
  memcpy(lookup->name, name, strlen(name) + 1);
  const int64_t stream = xo_start_job(write_addresses, lookup);
  if (stream < 0) free(lookup);
  return stream;
}

static int64_t tell_host_name(struct XoRequest* request) {
  char name[NI_MAXHOST] = {0};
  if (gethostname(name, sizeof name - 1) != 0) return xo_error(errno);
  xo_answer(request, name, strlen(name));
  return 0;
}

static void answer_hardware_address(struct XoRequest* request, const struct ifaddrs* all, const char* name) {
  unsigned char bytes[6] = {0};
  for (; all; all = all->ifa_next) {
    if (!all->ifa_addr || strcmp(all->ifa_name, name) != 0) continue;
#ifdef __APPLE__
    const struct sockaddr_dl* link = (const struct sockaddr_dl*)all->ifa_addr;
    if (link->sdl_family == AF_LINK && link->sdl_alen == sizeof bytes) memcpy(bytes, LLADDR(link), sizeof bytes);
#else
    if (all->ifa_addr->sa_family == AF_PACKET)
      memcpy(bytes, ((const struct sockaddr_ll*)all->ifa_addr)->sll_addr, sizeof bytes);
#endif
  }
  char text[2 * sizeof bytes + 1];
  for (size_t index = 0; index < sizeof bytes; ++index) snprintf(text + (2 * index), 3, "%02x", bytes[index]);
  xo_answer_text(request, text);
}

static void answer_address(struct XoRequest* request, const struct sockaddr* address) {
  char text[NI_MAXHOST] = {0};
  const socklen_t size = address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
  getnameinfo(address, size, text, sizeof text, nullptr, 0, NI_NUMERICHOST);
  xo_answer_text(request, text);
}

static int64_t tell_interfaces(struct XoRequest* request) {
  struct ifaddrs* all = nullptr;
  if (getifaddrs(&all) != 0) return xo_error(errno);
  for (const struct ifaddrs* each = all; each; each = each->ifa_next) {
    if (!each->ifa_addr || !each->ifa_netmask || !(each->ifa_flags & IFF_RUNNING)) continue;
    if (each->ifa_addr->sa_family != AF_INET && each->ifa_addr->sa_family != AF_INET6) continue;
    xo_answer_text(request, each->ifa_name);
    xo_answer_number(request, (each->ifa_flags & IFF_LOOPBACK) != 0);
    answer_hardware_address(request, all, each->ifa_name);
    answer_address(request, each->ifa_addr);
    answer_address(request, each->ifa_netmask);
  }
  freeifaddrs(all);
  return 0;
}

int64_t xo_sockets(int64_t request) {
  static const struct XoOperation operations[] = {
      {"receive", receive},
      {"accept", accept_connection},
      {"receive_datagram", receive_datagram},
      {"send_datagram", send_datagram},
      {"endpoint", tell_endpoint},
      {"open", open_socket},
      {"bind", bind_socket},
      {"listen", start_listening},
      {"connect", start_connecting},
      {"connected", check_connected},
      {"shutdown", shut_down},
      {"set", set_option},
      {"get", get_option},
      {"look_up", look_up},
      {"host_name", tell_host_name},
      {"interfaces", tell_interfaces},
      {nullptr, nullptr},
  };
  return xo_dispatch(request, operations);
}
