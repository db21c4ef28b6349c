"""Speech. The real models are fetched once; the tests of fetching use a loopback stand-in hub."""

import json
import shutil
import threading
import wave
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest
from lessons import brief_lesson
from platformdirs import user_cache_path

from pca_explainer import cache
from pca_explainer.files import digest
from pca_explainer.publish.manifest import Manifest
from pca_explainer.voice import kokoro, voices
from pca_explainer.voice.hub import Hub
from pca_explainer.voice.narration import Narration
from pca_explainer.voice.pronounce import pronounce
from pca_explainer.voice.runtime import beside_espeak_data
from pca_math.errors import InputError

SMALL = ("-q", "draft", "--fps", 7)
KEPT = user_cache_path("pca-explainer")
"""The usual place, so that a model is fetched once on a machine and not once a run."""


@pytest.fixture(scope="module")
def model():
    return voices.find_voice(voices.DEFAULT_VOICE, "en", KEPT).model


@pytest.fixture(scope="module")
def kokoro_files():
    """The real model, with a made-up speaker."""
    files = {}
    for address, wanted in kokoro.SHA256.items():
        name = Path(address).name
        files[name] = (
            Hub(KEPT)
            .file(
                f"{kokoro.SHELF}/{address}",
                f"kokoro-{name}",
                lambda path, sha=wanted: digest(path) == sha,
            )
            .read_bytes()
        )
    return files | {"af_heart.bin": np.zeros(kokoro.STYLES, "<f4").tobytes()}


def sound_of(path):
    with av.open(path) as video:
        frames = list(video.decode(audio=0))
    assert frames[0].time == 0
    return np.concatenate([frame.to_ndarray()[0] for frame in frames]), frames[0].sample_rate


def test_speech_keeps_time_and_level_and_is_spoken_once(cli, model, tmp_path):
    def render(folder, last_words, *options):
        lesson = brief_lesson(
            tmp_path / "lesson.toml",
            'limits.beats.ask_differ.say = ""',
            f'limits.beats.regression.say = "Two lines. {last_words}"',
            rotation=["cloud", "kept_most"],
            whitening=["cloud"],
            limits=["ask_differ", "regression"],
        )
        options += ("--lesson", lesson, *SMALL, "--voice", model, "-o", tmp_path / folder)
        result = cli("render", *options, env={"PCA_EXPLAINER_CACHE": tmp_path / "cache"})
        assert result.returncode == 0, result.stderr
        return set((tmp_path / "cache" / "entries").iterdir())

    entries = render("first", "They differ.")
    manifest = Manifest.load(tmp_path / "first")
    sound, rate = sound_of(tmp_path / "first" / "lesson.mp4")
    spans = [
        (chapter.start / 7 + sentence.start, chapter.start / 7 + sentence.end)
        for chapter in manifest.chapters
        for beat in chapter.beats
        for sentence in beat.sentences
    ]
    assert len(spans) == 7 and manifest.voice == voices.DEFAULT_VOICE
    levels = []
    for start, end in spans:
        spoken = sound[int(start * rate) : int(end * rate)]
        assert np.argmax(np.abs(spoken) > 0.02) / rate < 0.15
        levels.append(20 * np.log10(spoken.std()))
    assert max(levels) - min(levels) < 3 and np.abs(sound).max() < 1
    for (_, end), (start, _) in pairwise(spans):
        assert np.abs(sound[int((end + 0.05) * rate) : int((start - 0.05) * rate)]).max() < 0.01

    reworded = "They are not the same."
    assert len(render("edited", reworded, "--jobs", 1) - entries) == 2  # a beat and a sentence
    render("cold", reworded, "--no-cache", "--jobs", 1)
    assert Manifest.load(tmp_path / "cold").files == Manifest.load(tmp_path / "edited").files


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Serves `files` by name, and does not state their lengths."""

    class Mirror(BaseHTTPRequestHandler):
        files, asked = {}, []

        def do_GET(self):
            self.asked.append(name := self.path.rpartition("/")[2])
            self.send_response(200 if name in self.files else 404)
            self.end_headers()
            self.wfile.write(self.files.get(name, b""))

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PCA_EXPLAINER_CACHE", str(tmp_path / "cache"))
        yield Mirror
        server.shutdown()


def find(name, language="en"):
    return voices.find_voice(name, language, cache.home())


def piper_files(model):
    return {path.name: path.read_bytes() for path in model.parent.glob(f"{model.name}*")}


def test_without_the_default_voice_the_lesson_is_silent(cli, hub, tmp_path):
    lesson = brief_lesson(tmp_path / "lesson.toml", rotation=["cloud"])
    result = cli("render", "--lesson", lesson, *SMALL, "-o", tmp_path / "out")
    assert result.returncode == 0
    assert "could not be fetched" in result.stderr and "silent" in result.stdout
    assert not sound_of(tmp_path / "out" / "lesson.mp4")[0].any()


def test_a_voice_asked_for_by_name_must_be_had(cli, hub, tmp_path):
    result = cli("render", "--voice", "en_GB-cori-high", "-o", tmp_path / "out")
    assert result.returncode == 2 and "en_GB-cori-high could not be fetched" in result.stderr


@pytest.mark.parametrize(
    ("voice", "file"),
    [
        (voices.DEFAULT_VOICE, f"{voices.DEFAULT_VOICE}.onnx"),
        (voices.DEFAULT_VOICE, f"{voices.DEFAULT_VOICE}.onnx.json"),
        ("kokoro:af_heart", "model_quantized.onnx"),
        ("kokoro:af_heart", "af_heart.bin"),
    ],
)
def test_half_a_download_is_not_kept(model, kokoro_files, hub, voice, file):
    whole = piper_files(model) | kokoro_files
    hub.files = whole | {file: whole[file][: len(whole[file]) // 2]}
    with pytest.raises(InputError, match=f"{file} arrived cut short"):
        find(voice)
    assert {path.read_bytes() for path in cache.home().glob("voices/*")} <= set(whole.values())


def test_the_default_voice_is_refused_if_it_is_not_the_known_one(model, hub):
    hub.files = piper_files(model)
    hub.files[f"{model.name}.json"] += b" "  # it would load
    with pytest.raises(InputError, match="damaged"):
        find(voices.DEFAULT_VOICE)


def test_kokoro_is_fetched_once_and_always_says_a_sentence_alike(kokoro_files, hub, tmp_path):
    hub.files = kokoro_files
    voice = find("Kokoro:AF_Heart")
    assert find("kokoro:af_heart") == voice and sorted(hub.asked) == sorted(kokoro_files)
    stores = [cache.Cache(tmp_path / name) for name in "ab"]
    assert all(0.3 < Narration(voice, store).seconds("Two lines.") < 3 for store in stores)
    (entry,) = stores[0].folder.iterdir()
    assert stores[0].get(entry.stem) == stores[1].get(entry.stem)
    voice.styles.write_bytes(b"")
    with pytest.raises(InputError, match="not a whole voice"):
        find("kokoro:af_heart")


def test_a_long_sentence_is_said_whole_in_breaths_that_kokoro_can_take():
    phonemes = "wˈʌn tˈu, " * 40 + "θɹˈi " * 200 + "fˈɔɹ."
    breaths = kokoro._breaths(phonemes)
    assert " ".join(breaths) == phonemes and breaths[0].endswith(",")
    assert max(map(len, breaths)) <= kokoro.LONGEST


@pytest.mark.parametrize(
    ("name", "language", "message"),
    [
        ("kokoro:heart", "en", "Did you mean 'af_heart'"),
        ("kokoro:af_heart", "de", "does not speak the lesson's language"),
        ("kokoro:af_heart", "es-MX", "Try kokoro:ef_dora"),
        ("kokoro:ff_siwis", "en", "no voice 'ff_siwis' in the language 'en'"),
    ],
)
def test_a_kokoro_voice_that_cannot_serve_is_refused_unfetched(hub, name, language, message):
    with pytest.raises(InputError, match=message):
        find(name, language)
    assert not hub.asked


def test_a_voice_is_fetched_past_a_cache_that_cannot_be_written(model, hub, tmp_path):
    hub.files = piper_files(model)
    cache.home().touch()  # permissions would not stop root
    voice = voices.find_voice(None, "en", cache.writable_home(spare=tmp_path / "spare"))
    assert voice.model.is_relative_to(tmp_path / "spare")


@pytest.mark.parametrize(
    ("content", "kind", "message"),
    [
        (b"{}", "espeak", "not a whole voice"),
        pytest.param(
            None,
            "pinyin",
            r"piper-tts\[zh\]",
            marks=pytest.mark.skipif(bool(find_spec("unicode_rbnf")), reason="it is installed"),
        ),
    ],
)
def test_a_voice_that_cannot_speak_says_why(model, tmp_path, content, kind, message):
    own = Path(shutil.copy(model, tmp_path))
    config = json.loads(model.with_suffix(".onnx.json").read_bytes()) | {"phoneme_type": kind}
    own.with_suffix(".onnx.json").write_text(json.dumps(config))
    if content:
        own.write_bytes(content)
    with pytest.raises(InputError, match=message):
        find(own).say("Hello.")


def test_a_silent_recording_is_refused_and_a_quiet_one_is_not(tmp_path):
    def seconds(name, samples):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())
        return Narration(None, cache.Cache(tmp_path)).seconds(tmp_path / name)

    hiss = np.random.default_rng(0).normal(0, 10, 16_000)
    for name, samples in {"zero.wav": 0 * hiss, "hiss.wav": hiss}.items():
        with pytest.raises(InputError, match=f"{name} is silent"):
            seconds(name, samples)
    assert seconds("quiet.wav", 300 * np.sin(np.arange(16_000) / 10)) == pytest.approx(1, abs=0.05)


def test_speech_outlives_an_upgrade_of_what_only_draws(monkeypatch):
    def keys_after(upgraded):
        monkeypatch.setattr(cache.metadata, "version", lambda name: str(name == upgraded))
        return cache.key_of("x", made_by=cache.SPEECH), cache.key_of("x")

    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    speech, film = zip(*map(keys_after, ["", "manim", "piper-tts"]), strict=True)
    assert speech[0] == speech[1] != speech[2] and len(set(film)) == 3


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("PC1 holds 92.70% at 33.0°.", "P C 1 holds 92.7 percent at 33 degrees."),
        ("Divide by N − 1, then √λ.", "Divide by N minus 1, then root lambda."),
        ("It is 5.3 × 10⁻¹⁵.", "It is 5.3 times ten to the minus 15."),
        (
            "bill_length_mm and Long.jump and UrbanPop",
            "bill length in millimetres and Long jump and Urban Pop",
        ),
        ("Cv = λv, so vᵀCv is λ₁.", "Cv equals lambda v, so v transpose Cv is lambda 1."),
        ("Solve det(C − λI) = 0", "Solve the determinant of C minus lambda times I, equals 0"),
        ("cos² of log2 body mass (g)", "cosine squared of log base 2 body mass in grams"),
        ("Keep λ > 1 of 8 × 8 pixels", "Keep lambda greater than 1 of 8 by 8 pixels"),
        ("Age <65 (%) and >80, or ≥18", "Age under 65 in percent and over 80, or at least 18"),
        ("$ per head, cost (£), €1.5m", "dollars per head, cost in pounds, 1.5 million euros"),
        ("Type II, stage IVb and Type I.", "Type 2, stage 4 b and Type 1."),
        ("I need IV fluids, p < 0.001", "I need I-V fluids, p less than 0.001"),
        ("[[ raw ]] 100.00 of 2,000", "raw 100 of 2,000"),
    ],
)
def test_symbols_are_said_as_a_teacher_would(written, said):
    assert pronounce(written, english=True) == said


@pytest.mark.parametrize(
    ("word", "sound"),
    [
        ("Eigenvectors", "ˈaɪɡən"),
        ("covariance", "kˈoʊvˈɛɹ"),
        ("sepal", "sˈiːp"),
        ("Varimax", "vˈɛɹi"),
        ("matrix A is", "ˈeɪ ɪz"),
    ],
)
def test_the_subjects_own_words_are_given_the_right_sounds(word, sound):
    with beside_espeak_data():
        (phonemes,) = kokoro._espeak().phonemize("en-us", pronounce(word, english=True))
    assert sound in "".join(phonemes)


def test_other_languages_are_not_given_english_words():
    assert pronounce("PC1 hält 92.7%", english=False) == "PC1 hält 92.7%"


def test_a_slow_voice_takes_about_a_quarter_longer_and_is_cached_apart(model, tmp_path):
    said, store = "The best line is the one that keeps the most variance.", cache.Cache(tmp_path)
    usual, slow = (
        Narration(voices.find_voice(model, "en", KEPT, pace), store).seconds(said)
        for pace in ("normal", "slow")
    )
    assert slow / usual == pytest.approx(1.25, abs=0.08)
