// Turns a C++ class into a contender. The class has a Device, built from a vkp_device_info, a
// constructor from that and a workload, time and fetch, and reports failures by exceptions.
#ifndef BENCH_PEERS_MODULE_HPP
#define BENCH_PEERS_MODULE_HPP

#include "../contender.h"

#include <exception>
#include <string>

template <class Action> failure attempt(Action action) {
    static std::string message;
    try {
        action();
        return nullptr;
    } catch (const std::exception &error) {
        message = error.what();
        return message.c_str();
    }
}

template <class Job> failure open_peer(const vkp_device_info &like, contender &peer) {
    using Device = typename Job::Device;
    peer.prepare = [](void *state, const workload *work, void **job) {
        return attempt([&] { *job = new Job(*static_cast<Device *>(state), *work); });
    };
    peer.time = [](void *job, uint32_t samples, uint32_t runs, double *microseconds) {
        return attempt([&] { static_cast<Job *>(job)->time(samples, runs, microseconds); });
    };
    peer.fetch = [](void *job, unsigned char *output) {
        return attempt([&] { static_cast<Job *>(job)->fetch(output); });
    };
    peer.release = [](void *job) { delete static_cast<Job *>(job); };
    // The device lasts as long as the process: these runtimes tear themselves down at exit.
    return attempt([&] { peer.state = new Device(like); });
}

#endif
