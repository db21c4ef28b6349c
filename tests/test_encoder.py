"""The stream with repeated frames spliced in is valid H.264, and shows what was sent."""

import re

import av
import numpy as np
import pytest
from av.bitstream import BitStreamFilterContext

from pca_explainer.choices import QUALITIES
from pca_explainer.job.join import join
from pca_explainer.job.shot import Shot
from pca_stage.film import encoder
from pca_stage.film.yuv import YuvPicture
from pca_stage.layout import Box
from pca_stage.script.setting import VideoFormat

VIDEO = VideoFormat(320, 180, 5)
HOLDS = [0, 1, 15, 16, 17, 0, 16, 32, 0, 40, 0, 33, 5, 70]


def save(stream, path, video):
    join([Shot(None, stream.close(), [], b"")], path, video, "")


def film(path, video=VIDEO, crowded=False):
    """Two textures take turns, which tempts x264 to refer further back than one frame."""
    random, sent = np.random.default_rng(0), []
    textures = random.integers(0, 256, (2, 16, 16, 1)).repeat(8, 1).repeat(8, 2)
    pixels = np.full((180, 320, 4), 40, np.uint8)
    stream = encoder.Encoder(video, encoder.unchanged_frames(video), crowded=crowded)
    for step, hold in enumerate(HOLDS):
        area = Box(64, 32, 192, 160) if step else Box(0, 0, 320, 180)
        pixels[32:160, 64:192, :3] = textures[step % 2]
        for repeat in range(hold + 1):
            stream.add(pixels, [] if repeat else [area], key=step in (0, 10) and not repeat)
            sent.append(pixels[..., :3].astype(int))
    save(stream, path, video)
    return sent


def shown(path, sent):
    with av.open(path) as video:
        video.streams.video[0].codec_context.options = {"err_detect": "explode"}
        decoded = list(video.decode(video=0))
    assert [round(frame.time * VIDEO.fps) for frame in decoded] == list(range(len(sent)))
    pictures = [frame.to_ndarray(format="rgb24") for frame in decoded]
    assert max(np.abs(got - wanted).mean() for got, wanted in zip(pictures, sent, strict=True)) < 4
    return pictures


def syntax(path):
    """The values of each field in the stream's headers, as FFmpeg's strict parser reads them."""
    level, fields = av.logging.get_level(), {}
    av.logging.set_level(av.logging.INFO)
    try:
        with av.logging.Capture() as log, av.open(path) as video:
            parser = BitStreamFilterContext("trace_headers", video.streams.video[0])
            for packet in video.demux(video=0):
                parser.filter(packet)
    finally:
        av.logging.set_level(level)
    for name, value in re.findall(r"(\w+) +[01]+ = (-?\d+)", "".join(line for *_, line in log)):
        fields.setdefault(name, []).append(int(value))
    return fields


@pytest.mark.parametrize(("compact", "crowded"), [(False, False), (False, True), (True, False)])
def test_held_frames_are_exact_repeats_in_a_conforming_stream(tmp_path, compact, crowded):
    path = tmp_path / "holds.mp4"
    pictures = shown(path, film(path, VIDEO._replace(compact=compact), crowded))
    assert (pictures[-1] == pictures[-71]).all()
    fields = syntax(path)
    assert set(fields["max_num_ref_frames"]) == {1}
    assert set(fields["pic_order_cnt_type"]) == {2}  # pictures are shown in the order stored
    modulus = 2 ** (fields["log2_max_frame_num_minus4"][0] + 4)
    second_key = sum(HOLDS[:10]) + 10
    since_key = [*range(second_key), *range(len(pictures) - second_key)]
    assert fields["frame_num"] == [count % modulus for count in since_key]


@pytest.mark.parametrize("change", ["ref=3", "stitchable=0", "weightp=2"])
def test_an_x264_that_behaves_otherwise_still_gives_the_right_pictures(
    tmp_path, monkeypatch, change
):
    monkeypatch.setattr(encoder, "X264_PARAMS", [*encoder.X264_PARAMS, change])
    shown(tmp_path / "holds.mp4", film(tmp_path / "holds.mp4"))


@pytest.mark.parametrize(("width", "height"), [(320, 180), (854, 480), (1920, 1080)])
def test_a_picture_kept_strip_by_strip_has_the_colours_of_the_standard(width, height):
    random, picture = np.random.default_rng(1), YuvPicture(width, height)
    pixels = np.zeros((height, width, 4), np.uint8)
    for blocks in (5000, 1, 40, 0):
        for top, left in 2 * random.integers(0, (height // 2, width // 2), (blocks, 2)):
            pixels[top : top + 2, left : left + 2] = random.integers(0, 256, 4)
        if strips := picture.changes(pixels, [Box(0, 0, width, 96), Box(0, 96, width, height)]):
            picture.put(strips)
    red, green, blue = np.moveaxis(pixels[..., :3] / 255, 2, 0)
    luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue  # BT.709
    chroma = [(blue - luma) / 1.8556, (red - luma) / 1.5748]
    wanted = [16 + 219 * luma, *(128 + 224 * plane[::2, ::2] for plane in chroma)]
    flat = np.concatenate([plane.ravel() for plane in wanted])
    assert np.abs(picture.frame.to_ndarray().ravel() - flat).max() <= 1.5


@pytest.mark.parametrize("quality", QUALITIES)
def test_each_quality_repeats_frames_at_a_level_that_windows_decodes(tmp_path, quality):
    video = VideoFormat(*QUALITIES[quality])
    unchanged = encoder.unchanged_frames(video)
    stream = encoder.Encoder(video, unchanged)
    pixels = np.zeros((video.height, video.width, 4), np.uint8)
    stream.add(pixels, [Box(0, 0, video.width, video.height)], key=True)
    save(stream, tmp_path / "one.mp4", video)
    assert unchanged and syntax(tmp_path / "one.mp4")["level_idc"][0] <= 51
