"""Makes moto run the deployed state machine, announce how each execution ends, and hurry its waits."""

import functools
import json
import time
import types

import boto3
from botocore.config import Config
from moto.core.config import default_user_config
from moto.events.models import Rule, events_backends
from moto.stepfunctions import models
from moto.stepfunctions.parser.asl.component.common.retry import retrier_decl
from moto.stepfunctions.parser.asl.component.state.exec.state_task import lambda_eval_utils
from moto.stepfunctions.parser.asl.component.state.wait.wait_function.wait_function import WaitFunction
from moto.stepfunctions.parser.asl.parse.asl_parser import AmazonStateLanguageParser
from moto.stepfunctions.parser.backend.execution import BaseExecutionWorkerCommunication
from moto.stepfunctions.parser.models import stepfunctions_parser_backends

from patching import around

PAUSE_SECONDS = 0.2


def apply(gateway_url):
    default_user_config["stepfunctions"]["execute_state_machine"] = True
    # CloudFormation would otherwise create the machine in the backend that never runs one.
    models.stepfunctions_backends = stepfunctions_parser_backends

    # Parsing the definition anew for each execution takes longer than the call's analysis.
    AmazonStateLanguageParser.parse = staticmethod(functools.cache(AmazonStateLanguageParser.parse))

    config = Config(retries={"total_max_attempts": 1}, read_timeout=3600, max_pool_connections=1000)
    lambdas = boto3.client("lambda", endpoint_url=gateway_url, config=config)
    lambda_eval_utils.boto_client_for = lambda **_kwargs: lambdas

    retrier_decl.time = types.SimpleNamespace(sleep=lambda _seconds: time.sleep(PAUSE_SECONDS))

    @around(WaitFunction, "_wait_interval")
    def hurry(_original, _wait, env, wait_seconds):
        time.sleep(min(wait_seconds, PAUSE_SECONDS))

    @around(Rule, "send_to_targets")
    def skip_schedules(original, rule, *args, **kwargs):
        # moto takes a rule without a pattern to match every event.
        if not rule.scheduled_expression:
            original(rule, *args, **kwargs)

    @around(BaseExecutionWorkerCommunication, "terminated")
    def announce_ending(original, communication):
        original(communication)
        execution = communication.execution
        detail = {
            "stateMachineArn": execution.state_machine.arn,
            "name": execution.name,
            "status": execution.exec_status.value,
        }
        event = {
            "Source": "aws.states",
            "DetailType": "Step Functions Execution Status Change",
            "Detail": json.dumps(detail),
        }
        events_backends[execution.account_id][execution.region_name].put_events([event])
