// `heddle serve`. It is a program of its own so that the other commands do not need JACK.
#include <CLI/CLI.hpp>
#include <iostream>
#include <thread>

#include "tools/command/device_option.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/render/interruption.hpp"
#include "tools/command/serve/client.hpp"

namespace heddle::command {
namespace {

void serve(const std::string& file, const std::string& name, bool connect) {
    host::World world;
    const std::vector<NamedChain> chains = read_chains(world, file);
    const Interruption interruption;
    std::signal(SIGPIPE, SIG_IGN);  // JACK's way of saying that the server has gone
    jack_set_error_function([](const char*) {});
    const auto pause = [] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return !Interruption::requested();
    };
    do {
        jack_status_t status = JackFailure;
        jack_client_t* jack = jack_client_open(name.c_str(), JackNoStartServer, &status);
        if (!jack) {
            note("Waiting for a JACK server");
            continue;
        }
        if ((status & JackNameNotUnique) != 0) {
            jack_client_close(jack);
            fail("JACK already has a client named '{}'; choose another with --name", name);
        }
        Client client(jack, chains);
        if (connect) {
            client.connect_in_order();
        }
        std::println(std::cout, "{}", client.summary());
        std::cout.flush();
        while (client.tend() && pause()) {
        }
    } while (pause());
}

}  // namespace
}  // namespace heddle::command

int main(int argc, char** argv) {
    CLI::App app("Host many chains in one JACK client", "heddle serve");
    std::string file;
    std::string name = "heddle";
    bool connect = false;
    app.add_option("file", file, R"(The chains, as JSON: {"vocal": ["strip-mono", "reverb"]})")
        ->required();
    app.add_option("--name", name, "The client's name in JACK")->capture_default_str();
    app.add_flag("--connect", connect, "Join the chains, in order, to the physical ports");
    heddle::command::add_device(app);
    try {
        app.parse(argc, argv);
        heddle::command::serve(file, name, connect);
        return EXIT_SUCCESS;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? EXIT_SUCCESS : 2;
    } catch (const std::exception& error) {
        heddle::command::report_error(error.what());
        return EXIT_FAILURE;
    }
}
