// Which files load, and what happens to those that cannot.
#include <sys/stat.h>

#include <fstream>
#include <iterator>
#include <random>
#include <sndfile.hh>

#include "tests/convolver/reference.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

fs::path write_as(const fs::path& path, int format) {
    const Channel samples = noise(1, 60000)[0];
    SndfileHandle(path.string(), SFM_WRITE, format, 2, usual_rate)
        .write(samples.data(), samples.size());
    return path;
}

// The response from before goes on playing, and the log gives the file and the cause.
void check_refused(const fs::path& path, FileStatus status, const std::string& cause,
                   const Values& values = {}) {
    const Audio before = delayed(slice(noise(2, 600), 0, 1080), 480);
    Convolver convolver(before, values);
    const Audio sound = convolver.impulse_response(1080);
    CAPTURE(path);
    CHECK(convolver.choose(path) == status);
    const std::string log = convolver.log();
    CAPTURE(log);
    CHECK(log.contains(path.filename().string()));
    CHECK(log.contains(cause));
    CHECK(peak(sound) > 0.1);
    CHECK(peak_difference(convolver.impulse_response(1080), sound) == 0);
}

void check_plays(const fs::path& path, const Audio& expected, double rate = usual_rate) {
    CAPTURE(path);
    Convolver convolver({}, rate);
    convolver.use(path);
    const Audio input = noise(2, expected[0].size() + 100);
    CHECK(error_db(convolver.render(input), convolve(input, expected)) < accurate_db);
}

constexpr int formats[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,   SF_FORMAT_WAV | SF_FORMAT_DOUBLE,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_RF64 | SF_FORMAT_FLOAT,
    SF_FORMAT_W64 | SF_FORMAT_PCM_32,   SF_FORMAT_AIFF | SF_FORMAT_PCM_24,
    SF_FORMAT_CAF | SF_FORMAT_FLOAT,    SF_FORMAT_AU | SF_FORMAT_PCM_16,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_24,  SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    SF_FORMAT_OGG | SF_FORMAT_OPUS,     SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
};

}  // namespace

TEST_CASE("Each common format loads whole, and is refused when it is cut short") {
    const TemporaryFolder folder;
    const int format = GENERATE(from_range(std::begin(formats), std::end(formats)));
    CAPTURE(format);
    const fs::path whole = write_as(folder / "whole", format);
    check_plays(whole, read_audio(whole).audio);
    const std::string bytes = bytes_of(whole);
    for (const std::size_t size : {bytes.size() / 2, bytes.size() * 4 / 5}) {
        check_refused(folder.write("cut", bytes.substr(0, size)), FileStatus::damaged, "");
    }
}

TEST_CASE("WAV files load as programs really leave them") {
    const TemporaryFolder folder;
    const fs::path clean = write_as(folder / "clean.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    const Audio expected = read_audio(clean).audio;
    const std::string bytes = bytes_of(clean);
    const auto with_sizes = [&](const std::string& file, const std::string& data) {
        return std::string(bytes).replace(4, file.size(), file).replace(40, data.size(), data);
    };
    const std::string unknown = "\xff\xff\xff\xff";
    check_plays(folder.write("piped.wav", with_sizes(unknown, unknown)), expected);
    check_plays(folder.write("too much.wav", with_sizes("\xff\xff\x01", "")), expected);
    check_plays(folder.write("tagged.wav", bytes + "TAG" + std::string(125, ' ')), expected);
    check_plays(folder.write("misnamed.flac", bytes), expected);
    check_plays(folder.write("Église d'été, 100% \"wet\" #2.WAV", bytes), expected);

    fs::path deep = folder / "deep";
    for (int depth = 0; depth < 6; ++depth) {
        deep /= std::string(200, 'x');
    }
    fs::create_directories(deep);
    fs::create_symlink(clean, deep / "link.wav");
    check_plays(deep / "link.wav", expected);
}

TEST_CASE("A truncated file is noticed behind a long run of tags") {
    const TemporaryFolder folder;
    std::string bytes = bytes_of(write_as(folder / "clean.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16));
    for (int chunk = 0; chunk < 20; ++chunk) {
        bytes.insert(36,
                     std::string("LIST\xd4\0\0\0INFOICMT\xc8\0\0\0", 20) + std::string(200, 'a'));
    }
    check_plays(folder.write("whole.wav", bytes), read_audio(folder / "clean.wav").audio);
    check_refused(folder.write("cut.wav", bytes.substr(0, 60000)), FileStatus::damaged,
                  "truncated");
}

TEST_CASE("What is not an audio file is refused") {
    const TemporaryFolder folder;
    check_refused(folder / "gone.wav", FileStatus::missing, "no such file");
    fs::create_symlink("loop.wav", folder / "loop.wav");
    check_refused(folder / "loop.wav", FileStatus::missing, "cannot be opened");
    check_refused(folder.write("blank.wav", ""), FileStatus::empty, "empty");
    check_refused(folder.write("notes.wav", std::string(500, 'a')), FileStatus::unsupported,
                  "format");
    fs::create_directory(folder / "halls");
    check_refused(folder / "halls", FileStatus::unsupported, "folder");
    REQUIRE(mkfifo((folder / "fifo").c_str(), 0600) == 0);
    check_refused(folder / "fifo", FileStatus::unsupported, "pipe");
    const std::string wav = bytes_of(folder.write("whole.wav", noise(1, 100), usual_rate));
    check_refused(folder.write("stub.wav", wav.substr(0, 30)), FileStatus::damaged, "header");
}

TEST_CASE("Audio that cannot be a response is refused") {
    const TemporaryFolder folder;
    const auto refused = [&](const Audio& audio, double rate, FileStatus status,
                             const std::string& cause, const Values& values = {}) {
        check_refused(folder.write("room.wav", audio, rate), status, cause, values);
    };
    refused(silence(2, 0), usual_rate, FileStatus::empty, "no audio");
    refused(silence(2, 500), usual_rate, FileStatus::empty, "silence");
    refused(noise(1, 400), usual_rate, FileStatus::empty, "trim", {{"trim_start", 10}});
    refused(noise(3, 100), usual_rate, FileStatus::unsupported, "3 channels");
    refused(noise(6, 100), usual_rate, FileStatus::unsupported, "6 channels");
    refused(noise(1, 100), 50, FileStatus::unsupported, "50 Hz");
    refused(noise(1, 60 * 8000 + 1), 8000, FileStatus::too_large, "60 s");
    for (const float sample : {NAN, -INFINITY, 1e30F}) {
        Audio audio = noise(2, 9000);
        audio[1].back() = sample;
        refused(audio, usual_rate, FileStatus::invalid, "NaN");
    }
}

TEST_CASE("A bad second file is named, and the first plays on") {
    const TemporaryFolder folder;
    const Audio response = noise(2, 900);
    Convolver convolver(response, {{"morph", 100}});
    CHECK(convolver.choose(folder / "second.wav", "file2") == FileStatus::missing);
    CHECK(convolver.log().contains("second.wav"));
    CHECK(error_db(convolver.impulse_response(900), response) < accurate_db);
}

TEST_CASE("A file with bytes changed at random never silences the track or makes it infinite") {
    const TemporaryFolder folder;
    const std::string bytes = bytes_of(folder.write("clean.wav", noise(2, 200), usual_rate));
    std::mt19937 random(1);
    Convolver convolver(noise(2, 200), {{"normalize", 1}});
    for (int trial = 0; trial < 60; ++trial) {
        std::string changed = bytes;
        changed[random() % 120] = static_cast<char>(random());
        CAPTURE(trial, convolver.choose(folder.write(std::to_string(trial), changed)));
        const double level = peak(convolver.impulse_response(300));
        CHECK((level > 0 && level < 100));
    }
}

TEST_CASE("Every sample of a format plays, or is refused with its reason", "[data]") {
    const std::map<std::string, std::string> reasons{{"38-3-channels", "3 channels"},
                                                     {"test-8000Hz-le-3ch-5S-24bit", "3 channels"},
                                                     {"22-12-bit-per-sample", "sample size"}};
    for (const auto& entry : fs::recursive_directory_iterator(data_path("formats"))) {
        if (const auto reason = reasons.find(entry.path().stem()); reason != reasons.end()) {
            check_refused(entry.path(), FileStatus::unsupported, reason->second);
        } else if (entry.is_regular_file()) {
            const Recording file = read_audio(entry.path());
            if (file.rate >= 8000) {
                check_plays(entry.path(), file.audio, file.rate);
            }
            CHECK(Convolver({}, 96000).choose(entry.path()) == FileStatus::ready);
        }
    }
}

}  // namespace heddle::test
