// A signal comes while a lock that any report needs is held for good. The program must still end.
// Usage: held_lock (limit | crash)
#include <csignal>
#include <cstdio>
#include <cstring>
#include <future>
#include <thread>

int main(int /*argc*/, char** argv) {
  std::promise<void> is_held, never;
  std::thread holder([&] {
    flockfile(stderr);
    is_held.set_value();
    never.get_future().wait();
  });
  is_held.get_future().wait();
  std::raise(std::strcmp(argv[1], "limit") == 0 ? SIGXCPU : SIGABRT);
  holder.join();
}
