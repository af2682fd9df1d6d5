import pytest

from tests.plugin.samples import tree, write
from tui2048.core.text import Problem
from tui2048.plugin.manage.location import locate


@pytest.mark.parametrize(
    ("source", "url"),
    [
        ("https://example.com/sea", "git+https://example.com/sea"),
        ("git+https://example.com/sea.git@v2", "git+https://example.com/sea.git@v2"),
        ("ssh://me@example.com:22/sea.git", "git+ssh://me@example.com:22/sea.git"),
        ("git://example.com/a#subdirectory=b/c", "git+git://example.com/a#subdirectory=b/c"),
        ("git@example.com:me/sea.git", "git+ssh://git@example.com/me/sea.git"),
        ("me@example.com:sea#subdirectory=b", "git+ssh://me@example.com/~/sea#subdirectory=b"),
        ("box:/srv/sea.git", "git+ssh://box/srv/sea.git"),
        ("file:///srv/my sea; x", "git+file:///srv/my%20sea%3B%20x"),
        ("https://example.com/a-1-py3-none-any.whl", "https://example.com/a-1-py3-none-any.whl"),
    ],
)
def test_urls_are_put_in_the_form_that_pip_takes(source, url):
    assert locate(source) == url


def test_a_path_is_made_absolute_so_it_is_never_an_option(elsewhere):
    path = write(elsewhere / "--user.whl")
    assert locate("--user.whl") == locate(path.as_uri()) == path


@pytest.mark.parametrize(
    "source",
    [
        *("", "tui2048", "sea==1", "sea @ https://example.com/sea", "--index-url=x", "x" * 5000),
        *("~nobody-at-all/x", "ext::sh", "ssh://-oX/sea", "https://example.com/\x1b[2J"),
        "https://example.com/sea.py",
    ],
    ids=lambda source: ascii(source[:30]),
)
def test_anything_else_is_refused(source):
    with pytest.raises(Problem) as refusal:
        locate(source)
    assert str(refusal.value).isprintable()


def test_a_bare_word_is_never_looked_up(cli, home):
    done = cli("plugins", "install", "requests", status=1)
    assert "no such file or folder" in done.stderr
    assert not done.stdout
    assert not tree(home)
