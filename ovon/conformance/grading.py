"""From a URL to a report."""

from functools import partial

from ovon.conformance import conduct, endpoint, form
from ovon.conformance.checks import Check, Failed, Skipped, Subject
from ovon.conformance.line import Line
from ovon.conformance.report import Report, Result
from ovon.conformance.survey import Survey


def check(
    url: str,
    *,
    dialect: str | None = None,
    api_key: str | None = None,
    timeout: float = 60,
    strict: bool = False,
) -> Report:
    """Grade the endpoint at `url` in each dialect that it speaks, or in one dialect or version.

    `timeout` is for each response. With `strict`, a SHOULD that fails counts as a MUST does.
    A wrong argument raises `ValueError`; nothing that the server does raises anything.
    """
    line = Line(url, api_key, timeout)
    survey = Survey(line, dialect)
    survey.run()
    results = [_judge(each, survey, None, survey.version, line) for each in endpoint.CHECKS]
    for visit in survey.spoken:
        results += [
            _judge(each, visit, visit.dialect, visit.version, line)
            for each in (*form.CHECKS, *conduct.CHECKS)
            if visit.dialect in each.dialects
        ]
    unspoken: dict[str, str] = {
        visit.dialect: line.shorten(f"{last.about} got {last.refusal}")
        for visit in survey.visits
        if not visit.replies
        for last in visit.steps.values()
    }
    spoken: dict[str, str] = {visit.dialect: visit.version for visit in survey.spoken}
    return Report(line.address, strict, spoken, unspoken, survey.stopped, line.requests, results)


def _judge(
    check: Check[Subject], subject: Subject, dialect: str | None, version: str, line: Line
) -> Result:
    result = partial(
        Result, check.id, dialect, check.level_in(version), rule=check.rule, source=check.source
    )
    try:
        check.judge(subject)
    except Skipped as reason:
        return result("skip", detail=str(reason))
    except Failed as failure:
        return result(
            "fail",
            detail=line.shorten(str(failure)),
            fix=check.fix,
            request=line.show_request(failure.exchange),
            response=line.show_response(failure.exchange),
        )
    return result("pass")
