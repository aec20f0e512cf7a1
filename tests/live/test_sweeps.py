from live import sweeps


def test_one_failing_sweep_does_not_stop_the_rest(monkeypatch, caplog):
    monkeypatch.setattr(sweeps, "registered", [])
    ran = []
    sweeps.register(lambda: 1 / 0)
    sweeps.register(lambda: ran.append("after"))
    sweeps.run()
    assert ran == ["after"]
    assert "ZeroDivisionError" in caplog.text
