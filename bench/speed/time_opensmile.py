"""Prints the CPU seconds that openSMILE takes to extract each feature set from a WAV file.

Starting Python, reading the file and setting up are left out, in the peer's favour.
"""
import json
import sys
import time

import audiofile
import opensmile

signal, rate = audiofile.read(sys.argv[1])


def cpu_seconds(feature_set):
    smile = opensmile.Smile(feature_set=feature_set, feature_level=opensmile.FeatureLevel.Functionals)
    started = time.process_time()
    smile.process_signal(signal, rate)
    return time.process_time() - started


sets = {"eGeMAPS": opensmile.FeatureSet.eGeMAPSv02, "IS09": opensmile.FeatureSet.IS09}
print(json.dumps({name: cpu_seconds(s) for name, s in sets.items()}))
