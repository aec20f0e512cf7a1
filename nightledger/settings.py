"""Settings for every site. What a host may change comes from the environment: see docs/hosting.md."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from nightledger.environment import DATABASE_FILE, MEDIA_FOLDER, data_dir, env, read_env_file, stored_secret_key

read_env_file()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_dir()

DEBUG = env.bool("NIGHTLEDGER_DEBUG", False)
DEMO = False  # Only nightledger.demo.settings turns this on.
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)

# The site's address

SITE_URL = env.str("SITE_URL", "http://127.0.0.1:8000").rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(f"SITE_URL must look like https://ledger.example.org, not {SITE_URL!r}.")
_site_host = f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname
ALLOWED_HOSTS = [_site_host, "localhost", "127.0.0.1", "[::1]", *env.list("ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.bool("HSTS_INCLUDE_SUBDOMAINS", True)
    SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        # Browsers apply this to the redirect that follows "Sign in with Discord" too.
        "form-action": [SELF, "https://discord.com"],
    }
}

# Apps and requests

INSTALLED_APPS = [
    "nightledger",
    "nightledger.transfer",
    "combat",
    "scenes",
    "characters",
    "campaigns",
    "accounts",
    "pages",
    "live",
    "rules",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",  # for its copy of htmx
    "django_tasks",
    "django_tasks_db",
    "template_partials.apps.SimpleAppConfig",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "nightledger.server.middleware.log_request",
    "django.middleware.security.SecurityMiddleware",
    "nightledger.server.middleware.GZipText",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "nightledger.server.middleware.refuse_unreadable",
    "accounts.middleware.reader_time_zone",
]

ROOT_URLCONF = "nightledger.urls"
FORM_RENDERER = "pages.forms.Renderer"
_file_loaders = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                ("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _file_loaders)])
            ],
            "builtins": ["pages.templatetags.pages", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pages.context.site",
            ],
        },
    }
]

TIME_ZONE = "UTC"
USE_I18N = False

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REQUEST_THREADS = env.int("NIGHTLEDGER_THREADS", 8)

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
    if _database["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    # One connection for each request thread, two for sockets and three for the background worker.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": REQUEST_THREADS + 5, "timeout": 10}
    # PostgreSQL then keeps its plan for a frequent query. Planning a page's joins takes longer than running them.
    _database["OPTIONS"] = {"server_side_binding": True, "prepare_threshold": 2} | _database["OPTIONS"]
    _database["CONN_HEALTH_CHECKS"] = True
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that goes on to write fails at once if another wrote first; this one queues.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}

# In the database, so that sign-in limits hold across workers and restarts.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
# Jobs of minutes have a queue of their own, so that a call for a storyteller never waits behind one.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "long"]}}

MEDIA_ROOT = DATA_DIR / MEDIA_FOLDER  # Never served directly: views decide who may see each file.
MEDIA_URL = "/media/"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# django-ninja is not an installed app, because importing it would hold up every start. Its docs page needs its files.
_ninja_static = Path(str(distribution("django-ninja").locate_file("ninja/static")))
STATICFILES_DIRS = [BASE_DIR / "static", _ninja_static]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}
SERVESTATIC_SKIP_COMPRESS_EXTENSIONS = ["map", "png", "woff2"]
SERVESTATIC_USE_BROTLI = False  # It would add many seconds to the first start, to save two kilobytes a visitor.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # Refusals are in the request log, without their secret addresses.
        "nightledger": {"level": env.str("NIGHTLEDGER_LOG_LEVEL", "INFO").upper()},
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.AuthenticationBackend"]
SESSION_ENGINE = "accounts.sessions"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

EMAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"Nightledger <nightledger@{_site.hostname}>")

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.SignIn", "signup": "accounts.forms.SignUp"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.name_validators"
ACCOUNT_EMAIL_VERIFICATION = "optional" if EMAIL_ENABLED else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Nightledger] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# A whole LARP may sign up and in from one venue's network. The limits on wrong passwords stay as allauth sets them.
ACCOUNT_RATE_LIMITS = {"signup": "60/m/ip", "login": "120/m/ip"}

SOCIALACCOUNT_ADAPTER = "accounts.adapters.DiscordAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.DiscordSignUp"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # People choose the name that they go by here.
SOCIALACCOUNT_PROVIDERS = {}
if _discord_id := env.str("DISCORD_CLIENT_ID", ""):
    SOCIALACCOUNT_PROVIDERS["discord"] = {"APP": {"client_id": _discord_id, "secret": env.str("DISCORD_CLIENT_SECRET")}}
