"""The chronicle and the hall of fame; and once the season has ended, the next one."""

from collections.abc import Iterator
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME
from bot.console.screen import Link, Screen, buttons
from bot.messages.markdown import bold
from bot.messages.post import Button
from bot.messages.seasons import HALL_OF_FAME, NEXT_SEASON, POST_CHRONICLE, Chronicle
from rules.campaign.choices.officers import speech_prompt
from rules.core.state import View


def story_topics(view: View) -> Iterator[Topic]:
    yield Topic(Link("Story", partial(_screen, view), "Speak, the chronicle and the hall of fame", "story"))


def _screen(view: View) -> Screen:
    ended, may_post = view.info.closed, view.side or view.is_umpire
    text = (
        f"{bold(view.info.name)}{' has ended.' if ended else ''}\nA chronicle posted to the channel holds no secrets."
    )
    pages = buttons(Button(label="Chronicle", target=Chronicle()), POST_CHRONICLE if may_post else None, HALL_OF_FAME)
    onward = buttons(NEXT_SEASON if ended and view.is_umpire else None, speech_prompt(view), HOME, label="Onward")
    return Screen(lambda: text, [pages, onward])
