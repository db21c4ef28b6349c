"""The encoder's own cost: decode a video and encode every frame again with x264 veryfast."""

import io
import sys

import av
from av.video.frame import PictureType

with av.open(sys.argv[1]) as source, av.open(io.BytesIO(), "w", format="mp4") as output:
    picture = source.streams.video[0]
    picture.codec_context.thread_type = "AUTO"
    stream = output.add_stream("libx264", picture.average_rate, {"preset": "veryfast"})
    codec, decoder = stream.codec_context, picture.codec_context
    codec.width, codec.height, codec.thread_type = decoder.width, decoder.height, "AUTO"
    for frame in source.decode(picture):
        frame.pict_type = PictureType.NONE
        output.mux(stream.encode(frame))
    output.mux(stream.encode(None))
