// Tables as people save them, tables that are wrong, and tables that are damaged.
#include <random>

#include "tests/bank/tables.hpp"

namespace heddle::test {
namespace {

const std::string clean =
    "name,source,type,freq,q,decay,gain,pan\n"
    "low,left,lowpass,1250,0.9,,0,0\n"
    "ring,low,resonator,220.5,,1.5,-3.5,-0.25\n";
const std::string equaliser =
    "Preamp: -6 dB\nFilter 1: ON PK Fc 105 Hz Gain -3.1 dB Q 1.4\n"
    "Filter 2: ON LS 6dB Fc 50 Hz Gain 3 dB\nFilter 3: ON PK Fc 2 kHz Gain 2 dB BW Oct 0.5\n"
    "Channel: R\nFilter 4: ON L-T Fc 50 Hz Q 1.2 Fp 30 Qp 0.5\n"
    "Filter 5: ON High pass Fc 20 Hz Shape BU Slope 18 dB/oct\n"
    "Filter 6: ON IIR Order 1 Coefficients 0.5 0.2 1 -0.3\n";
const std::string columns =
    "Number\tEnabled\tControl\tType\tFrequency(Hz)\tGain(dB)\tQ\n"
    "1\tTrue\tAuto\tPK\t63.0\t-4.0\t3.00\n2\tFalse\tAuto\tNone\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string as_utf16(const std::string& text) {
    std::string bytes = "\xff\xfe";
    for (const char letter : text) {
        bytes += {letter, '\0'};
    }
    return bytes;
}

Audio sound_of(TableRig& rig) { return rig.render(noise(2, 600)); }

}  // namespace

TEST_CASE("a table as people save it sounds as the clean one does") {
    TableRig rig;
    const Audio wanted = sound_of(rig.play(clean));
    const std::string european = replaced(replaced(clean, ",", ";"), ".", ",");
    for (const std::string& text : {
             european,
             replaced(european, "1250", "1.250"),
             replaced(clean, ",", "\t"),
             as_utf16(replaced(clean, ",", "\t")),
             "\ufeff" + replaced(clean, "\n", "\r\n"),
             replaced(clean, "\n", "\r"),
             replaced(clean, ",", " , "),
             replaced(clean, "-", "\u2212"),
             replaced(clean, "\n", "\n\n,,,,\n"),
             replaced(clean, "\n", ",remark\n"),
             "Bell no. 3, second try\n\n" + clean,
             "id," + replaced(replaced(clean, "\nlow", "\n#1,low"), "\nring", "\n#2,ring"),
             "id," +
                 replaced(replaced(clean, "\nlow", "\n1,low"), "\nring", "\n#2,off,,,50\n3,ring"),
             replaced(clean, "\nring", "\n# off,,,50\n#off,,,50\n#OFF,,,50,,,,\n#TODO\nring"),
             replaced(clean, "\nring", "\n# this, the ring, is tuned, in Hz\nring"),
             "# name, source, type, freq, q, decay, gain, pan, phase\n" + clean,
             "# " + clean,
             replaced(replaced(clean, ",decay,", ",Decay time (s),"), ",q,", ",Q-factor,"),
             replaced(clean, ",pan\n", ",pan,phase (\xb0),freq (MIDI)\n"),
             "sep=;\n" + european,
             clean.substr(0, clean.size() - 1),
             std::string("\"PAN\",\"Gain (dB)\",\"Decay (ms)\",Q,Frequency,Type,Source,Name\n"
                         "0,0,,\"0,9\",1.25 kHz,Low-Pass,LEFT,\"Low, first\"\n"
                         "# a comment\n"
                         "-0.25,-3.5,1.5e3,,220.50 Hz,,\"low, first\"\n"),
         }) {
        CAPTURE(text);
        CHECK(peak_difference(sound_of(rig.play(text)), wanted) == 0);
    }
}

TEST_CASE("the notes in Room EQ Wizard's text do not change its sound") {
    const std::string notes = GENERATE("level, frequency, phase checked", "\nAmp volume: -20 dB",
                                       "for the sub\nDelay: 3 ms\nChannel: left");
    TableRig rig;
    const Audio wanted = sound_of(rig.play(equaliser));
    rig.play("Filter Settings file\n\nRoom EQ V5.20\n\nNotes:" + notes +
             "\n\nEqualiser: Generic\n" + equaliser);
    CHECK(peak_difference(sound_of(rig), wanted) == 0);
}

TEST_CASE("a bad file is refused with its line and cause, and the last table plays on") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"freq\n100\n\nloud\n", "line 4: freq 'loud' is not a number"},
        {"freq\nnan\n", "line 2: freq 'nan' is not a number"},
        {"freq,gain\n100,0\n#DIV/0!,0\n", "line 3: freq '#DIV/0!' is not a number"},
        {"freq;gain\n100;0\n#NV;0\n", "line 3: freq '#NV' is not a number"},
        {"freq,gain (linear)\n100,1\n",
         "'gain (linear)' is not understood: call it gain, with values in dB"},
        {"Notes: mine\nDelay: 3 ms\nFilter 1: ON HP Fc 20 Hz\n",
         "line 2: 'delay' is not supported"},
        {"Preamp: 0 dB\nFitler 1: ON HP Fc 20 Hz\n", "line 2: 'fitler 1' is neither"},
        {"Pre amp: -3 dB\nFilter 1: ON HP Fc 20 Hz\n", "line 1: 'pre amp' is neither"},
        {"freq\n-5\n", "line 2: freq '-5' is not between"},
        {"freq,gain\n,3\n", "line 2: freq is missing"},
        {"freq,pan\n100,2\n", "line 2: pan '2' is not between -1 and 1"},
        {"freq,type\n100,comb\n", "line 2: type 'comb' is not one of resonator, bell"},
        {"freq,q,decay\nHz,-,s\n100,3,\n", "line 2: freq 'Hz' is not a number"},
        {"freq,q,decay\n100,3,1\n", "line 2: it has both q and decay"},
        {"freq,name,source\n100,a,b\n100,b,\n", "line 2: source 'b' is not"},
        {"freq,name,source\n100,a,a\n", "line 2: source 'a' is not"},
        {"freq,name,source\n100,a\n200,a\n300,,a\n", "line 4: source 'a' is ambiguous"},
        {"freq,name\n100,left\n", "line 2: the name 'left' is taken"},
        {"freq;gain\n1,250;3\n", "line 2: freq '1,250' may or may not be in thousands"},
        {"freq,gain\n100,5,3\n", "line 2: it has more cells"},
        {"freq,name\n100,\"a\n200,b\n", "line 2: a quotation mark is never closed"},
        {"freq,gain,Freq\n1,2,3\n", "line 1: there are two freq columns"},
        {"freq,gain\n", "no filters"},
        {"hertz,gain\n100,3\n", "no header with a freq column"},
        {"PK\3\4", "save the table as CSV"},
        {"Preamp: 0 dB\nFilter 1: ON PK Fc 100 Hz Q 1\n", "line 2: gain is missing"},
        {"Filter 1: ON Comb Fc 100 Hz\n", "line 1: the filter type 'comb' is not supported"},
        {"Filter 1: ON Notch Q Fc 100 Hz\n", "line 1: q is missing"},
        {"Filter 1: ON L-T Fc 50 Hz Q 1.2\n", "line 1: Fp is missing"},
        {"Filter: ON Low pass Fc 80 Hz Shape BE Slope 12\n", "line 1: 'be' is not"},
        {"Filter: ON Low pass Fc 80 Hz Shape L-R Slope 18\n", "not a multiple of 12"},
        {"Filter: ON IIR Order 3 Coefficients 1 0 0 0 1 0 0 0\n", "Order 1 or Order 2"},
        {"Filter: ON IIR Order 2 Coefficients 1 0 0 1\n", "takes 6 coefficients"},
        {"Filter: ON IIR Order 1 Coefficients 1 0 0 1\n", "a0 is too small"},
        {"Filter: ON IIR Order 2 Coefficients 1 0 0 1 0 1.1\n", "unstable"},
        {"Generic\nNumber Enabled Control Type Frequency(Hz)\n1 True Auto PK 50\n",
         "line 3: gain is missing"},
        {"Channel: left\nPreamp: -3 dB\n", "line 1: the channel 'left' is not L, R or all"},
        {"GraphicEQ: 20 -3; 40 2\n", "line 1: 'graphiceq' is not supported"},
    }));
    TableRig rig;
    const Audio before = sound_of(rig.play(clean));
    CHECK(rig.offer(text) > FileStatus::ready);
    CAPTURE(text, rig.log());
    CHECK(rig.log().contains(cause));
    CHECK(peak_difference(sound_of(rig), before) == 0);
}

TEST_CASE("a table may have 16,384 filters and no more") {
    std::string text = "freq,type\n";
    for (int index = 0; index < 16384; ++index) {
        text += "1000,bell\n";
    }
    TableRig rig;
    CHECK(strike(rig.play(text), 0.001)[0] == 16384);
    CHECK(rig.offer(text + "1000,bell\n") == FileStatus::too_large);
    CHECK(rig.log().contains("line 16386: there are more filters than"));
}

TEST_CASE("a chain may be 256 filters deep and no more") {
    std::string table = "freq,name,source\n1000,0\n";
    std::string text;
    for (int index = 1; index < 256; ++index) {
        table += row(1000, index, index - 1);
        text += "Filter: ON HP Fc 20 Hz\n";
    }
    TableRig rig;
    CHECK(rig.play(table).offer(table + "1000,,255\n") == FileStatus::too_large);
    text += "Filter: ON HP Fc 20 Hz\n";
    CHECK(rig.play(text).offer(text + "Filter: ON HP Fc 20 Hz\n") == FileStatus::too_large);
    for (const std::string line : {"258", "257"}) {
        CHECK(rig.log().contains(line + ": there are more filters in a chain"));
    }
}

TEST_CASE("the manual's examples load, and neither clip nor fall silent") {
    int examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(EXAMPLES)) {
        CAPTURE(entry.path());
        TableRig rig;
        CHECK(rig.load(entry) == static_cast<int>(FileStatus::ready));
        const Audio output = rig.render(noise(2, 24000));
        CHECK(peak(output) < 1);
        CHECK(peak(output) > 0.02);
        ++examples;
    }
    CHECK(examples > 0);
}

TEST_CASE("damaged text is either played or refused with a cause", "[slow]") {
    const std::string original = GENERATE(clean, equaliser, columns);
    const std::string pieces[] = {",",   ";", "\t",   "\"",   "\n",   "\r",  ".",     "-",
                                  " ",   ":", "#",    "e308", "e-9",  "0",   "99999", "inf",
                                  "kHz", "Q", "freq", "low",  "\xff", {'\0'}};
    std::mt19937 random(original.size());
    TableRig rig;
    int played = 0;
    constexpr int trials = 1500;
    for (int trial = 0; trial < trials; ++trial) {
        std::string text = original;
        for (int edits = 1 + trial % 4; edits > 0; --edits) {
            const std::size_t at = random() % text.size();
            const std::size_t cut = random() % 3;
            const std::string copied = text.substr(random() % text.size(), 12);
            text.replace(at, cut,
                         random() % 4 == 0 ? copied : pieces[random() % std::size(pieces)]);
        }
        CAPTURE(text);
        const std::size_t logged = rig.log().size();
        if (rig.offer(text) == FileStatus::ready) {
            ++played;
            REQUIRE(std::isfinite(peak(sound_of(rig))));
        } else {
            // Not an exception from the standard library, which would mean a missing check.
            const std::string message = rig.log().substr(logged);
            CAPTURE(message);
            REQUIRE((message.contains(": line ") || message.contains(": it")));
        }
    }
    CHECK(played > trials / 20);
    CHECK(played < trials);
}

}  // namespace heddle::test
