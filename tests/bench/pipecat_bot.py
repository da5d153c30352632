"""The peer: Pipecat with its defaults, the desk's Whisper and Piper, and a reply that takes no time to think of.

It runs in Pipecat's own environment: pipecat_bot.py WHISPER_FOLDER VOICE_FILE
"""

import asyncio
import sys
from pathlib import Path

import pyaudio
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators import llm_response_universal as aggregators
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.workers.runner import WorkerRunner

REPLY = "Which day would suit you? We are open all week, and on Saturday mornings as well."


class Canned(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.StartFrame):
            print("ready", flush=True)
        if not isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        for part in (frames.LLMFullResponseStartFrame(), frames.LLMTextFrame(REPLY), frames.LLMFullResponseEndFrame()):
            await self.push_frame(part)


async def main(whisper, voice):
    audio = pyaudio.PyAudio()
    names = [audio.get_device_info_by_index(index)["name"] for index in range(audio.get_device_count())]
    devices = dict.fromkeys(("input_device_index", "output_device_index"), names.index("pipewire"))
    transport = LocalAudioTransport(LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True, **devices))
    turns = aggregators.LLMContextAggregatorPair(
        LLMContext(), user_params=aggregators.LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    hear = WhisperSTTService(device="cpu", compute_type="int8", settings=WhisperSTTService.Settings(model=whisper))
    speak = PiperTTSService(download_dir=voice.parent, settings=PiperTTSService.Settings(voice=voice.stem))
    stages = [transport.input(), hear, turns.user(), Canned(), speak, transport.output(), turns.assistant()]
    await WorkerRunner().run(PipelineWorker(Pipeline(stages)))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
