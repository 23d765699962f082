"""Serves moto on loopback, with what it lacks for a CDK stack. Prints its port when it is ready.

usage: server.py GATEWAY_URL

The gateway runs the Lambdas, so the state machine's invocations go there.
"""

import logging
import os
import sys
import warnings

os.environ["MOTO_EC2_LOAD_DEFAULT_AMIS"] = "false"

from moto.server import ThreadedMotoServer

import cloudformation_patches
import step_functions_patches

cloudformation_patches.apply()
step_functions_patches.apply(gateway_url=sys.argv[1])

# moto skips alarms and resource policies, and says so of each. The template tests cover them.
warnings.filterwarnings("ignore", message="Tried to parse")
logging.getLogger("moto").setLevel(logging.CRITICAL)
logging.getLogger("werkzeug").setLevel(logging.ERROR)

server = ThreadedMotoServer(ip_address="127.0.0.1", port=0, verbose=False)
server.start()
print(server.get_host_and_port()[1], flush=True)

# The parent holds the other end, so the server ends with it however it ends.
sys.stdin.read()
os._exit(0)
