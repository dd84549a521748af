#include "image/video_encoder.h"

#include <array>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>
}

#include "base/error.h"

namespace lancer {
namespace {

void check(int status) {
  if (status >= 0) return;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(status, text.data(), text.size());
  throw Error(std::string("FFmpeg: ") + text.data());
}

/// What browsers and phones play. H.264 needs even sides, so an odd last row or column is left out.
void set_up_h264(AVCodecContext& codec) {
  constexpr double bits_a_pixel = 0.3;
  codec.width -= codec.width % 2;
  codec.height -= codec.height % 2;
  codec.pix_fmt = AV_PIX_FMT_YUV420P;
  codec.colorspace = AVCOL_SPC_BT709;
  codec.color_primaries = AVCOL_PRI_BT709;
  codec.color_trc = AVCOL_TRC_IEC61966_2_1;
  codec.color_range = AVCOL_RANGE_MPEG;
  codec.profile = AV_PROFILE_H264_HIGH;
  codec.bit_rate =
      static_cast<int64_t>(bits_a_pixel * codec.width * codec.height * av_q2d(codec.framerate));
  codec.qmin = 12;
  codec.qmax = 20;
}

}  // namespace

struct VideoEncoder::State {
  AVFormatContext* container = nullptr;
  AVCodecContext* codec = nullptr;
  SwsContext* converter = sws_alloc_context();
  AVFrame* source = av_frame_alloc();
  AVFrame* converted = av_frame_alloc();
  AVPacket* packet = av_packet_alloc();
  int64_t frames = 0;

  ~State() {
    av_packet_free(&packet);
    av_frame_free(&converted);
    av_frame_free(&source);
    sws_free_context(&converter);
    avcodec_free_context(&codec);
    if (container != nullptr) avio_closep(&container->pb);
    avformat_free_context(container);
  }

  /// Null ends the stream.
  void encode(const AVFrame* frame) const {
    check(avcodec_send_frame(codec, frame));
    for (int status = 0; (status = avcodec_receive_packet(codec, packet)) != AVERROR(EAGAIN) &&
                         status != AVERROR_EOF;) {
      check(status);
      if (packet->duration == 0) packet->duration = 1;
      av_packet_rescale_ts(packet, codec->time_base, container->streams[0]->time_base);
      check(av_interleaved_write_frame(container, packet));
    }
  }
};

VideoEncoder::VideoEncoder(const std::filesystem::path& path, VideoFormat format, ImageSize size,
                           double frame_rate)
    : state_(std::make_unique<State>()) {
  const bool is_mp4 = format == VideoFormat::mp4;
  av_log_set_level(AV_LOG_QUIET);
  const AVCodec* encoder = is_mp4 ? avcodec_find_encoder(AV_CODEC_ID_H264)
                                  : avcodec_find_encoder_by_name("libwebp_anim");
  if (encoder == nullptr) check(AVERROR_ENCODER_NOT_FOUND);
  const std::string url = "file:" + path.string();
  AVFormatContext*& container = state_->container;
  check(avformat_alloc_output_context2(&container, nullptr, is_mp4 ? "mp4" : "webp", url.c_str()));

  AVCodecContext& codec = *(state_->codec = avcodec_alloc_context3(encoder));
  codec.width = size.width;
  codec.height = size.height;
  codec.framerate = av_d2q(frame_rate, 100'000);
  codec.time_base = av_inv_q(codec.framerate);
  codec.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  if (is_mp4) {
    set_up_h264(codec);
    check(av_opt_set(container->priv_data, "movflags", "faststart", 0));
  } else {
    codec.pix_fmt = AV_PIX_FMT_RGB32;
    check(av_opt_set(codec.priv_data, "quality", "92", 0));
    check(av_opt_set(container->priv_data, "loop", "0", 0));
  }
  check(avcodec_open2(&codec, encoder, nullptr));

  AVStream& stream = *avformat_new_stream(container, nullptr);
  stream.time_base = codec.time_base;
  check(avcodec_parameters_from_context(stream.codecpar, &codec));
  check(avio_open(&container->pb, url.c_str(), AVIO_FLAG_WRITE));
  check(avformat_write_header(container, nullptr));
}

VideoEncoder::~VideoEncoder() = default;

void VideoEncoder::add(const Bitmap& frame) {
  const AVCodecContext& codec = *state_->codec;
  AVFrame& source = *state_->source;
  AVFrame& converted = *state_->converted;
  av_frame_unref(&converted);
  for (AVFrame* each : {&source, &converted}) {
    each->width = codec.width;
    each->height = codec.height;
  }
  source.format = AV_PIX_FMT_RGBA;
  source.data[0] = const_cast<uint8_t*>(frame.bytes.data());
  source.linesize[0] = 4 * frame.size.width;
  converted.format = codec.pix_fmt;
  converted.colorspace = codec.colorspace;
  converted.color_range = codec.color_range;
  state_->converter->flags = SWS_BICUBIC | SWS_ACCURATE_RND;
  check(sws_scale_frame(state_->converter, &converted, &source));
  converted.pts = state_->frames++;
  state_->encode(&converted);
}

void VideoEncoder::finish() {
  state_->encode(nullptr);
  check(av_write_trailer(state_->container));
  check(avio_closep(&state_->container->pb));
}

}  // namespace lancer
